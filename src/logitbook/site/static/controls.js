// A lab's form on the site: reading it and setting it.
import { arePoints } from "./points.js";

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class Controls {
  #points = {}; // the setting `data`, in a lab that has it

  constructor(root, onChange) {
    const form = root.querySelector("form"), bar = root.querySelector(".lab-points");
    this.rules = bar && JSON.parse(bar.dataset.rules);
    if (bar) this.#points.data = JSON.parse(root.querySelector("[data-action=set]").dataset.settings).data;
    this.fields = [...form.elements].filter((field) => field.name);
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const box of form.querySelectorAll("[type=number]")) this.#pair(box);
    const changed = (field) => {
      this.#putPointsAside([field.name]);
      onChange();
    };
    form.addEventListener("input", ({ target }) => changed(target.name ? target : target.nextElementSibling));
    // A script's event may not bubble.
    for (const field of this.fields) {
      field.addEventListener("input", (event) => event.bubbles || changed(field));
    }
  }

  // Setting a control that chooses the book's points asks for those points.
  #putPointsAside(names) {
    if (this.rules?.sources.some((name) => names.includes(name))) this.#points.data = null;
  }

  // A slider and its number box follow each other. The box holds the value.
  #pair(box) {
    const slider = box.previousElementSibling;
    const log = "log" in slider.dataset;
    const lead = () => {
      const value = log ? 10 ** slider.valueAsNumber : slider.valueAsNumber;
      const rounded = log ? value.toPrecision(3) : value.toFixed(2);
      box.value = box.step === "1" ? Math.round(value) : Number(rounded);
      this.#describe(box);
    };
    if (Math.abs(slider.value - slider.defaultValue) > 1e-6) lead(); // moved before this script ran
    slider.addEventListener("input", lead);
    box.addEventListener("input", () => this.#follow(box));
    // Low on a logarithmic scale, an arrow key's step would round back to the same whole number.
    slider.addEventListener("keydown", (event) => {
      const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!log || !way || box.step !== "1" || !(box.valueAsNumber < 30)) return;
      event.preventDefault();
      box.stepUp(way);
      box.dispatchEvent(new Event("input", { bubbles: true }));
    });
    this.#follow(box);
  }

  #describe(box) {
    const width = `${Math.max(box.value.length, parseInt(box.style.minWidth))}ch`;
    if (box.style.width !== width) box.style.width = width;
    box.previousElementSibling.setAttribute("aria-valuetext", box.value);
  }

  #follow(box) {
    this.#describe(box);
    if (!box.validity.valid) return;
    const slider = box.previousElementSibling;
    slider.value = "log" in slider.dataset ? Math.log10(box.valueAsNumber) : box.value;
  }

  get settings() {
    const read = { number: (f) => f.valueAsNumber, checkbox: (f) => f.checked };
    return { ...Object.fromEntries(this.fields.map((f) => [f.name, read[f.type]?.(f) ?? f.value])), ...this.#points };
  }

  // What is wrong with the form, in words, if anything is.
  get complaint() {
    const field = this.fields.find((f) => !f.validity.valid);
    const kind = field?.step === "1" ? "a whole number" : "a number";
    return field && `“${field.labels[0].textContent}” must be ${kind} from ${field.min} to ${field.max}.`;
  }

  set(changes) {
    this.#putPointsAside(Object.keys(changes));
    if (this.rules && "data" in changes) this.#points.data = changes.data;
    for (const field of this.fields.filter((f) => f.name in changes)) {
      const value = changes[field.name];
      field[field.type === "checkbox" ? "checked" : "value"] = value;
      if (field.type === "number") this.#follow(field);
    }
  }

  // Applies a link's settings if every one of them is valid, and says whether they were.
  restore(texts, defaults, mayHaveOthers) {
    const changes = { ...defaults };
    for (const [name, text] of texts) {
      const field = this.fields.find((f) => f.name === name);
      if (!field) {
        if (mayHaveOthers) continue;
        if (name !== "data" || !this.rules || !arePoints(changes.data = parsed(text), this.rules)) return false;
        continue;
      }
      const trial = field.cloneNode(true);
      trial.value = text;
      const checkbox = field.type === "checkbox";
      const valid = checkbox
        ? /^(true|false)$/.test(text)
        : trial.value === text && trial.validity.valid;
      if (!valid) return false;
      changes[name] = checkbox ? text === "true" : text;
    }
    this.set(changes);
    return true;
  }
}
