// A lab's form on the site: reading it and setting it.

export class Controls {
  constructor(form, onChange) {
    this.form = form;
    this.fields = [...form.elements].filter((field) => field.name);
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const box of form.querySelectorAll("[type=number]")) this.#pair(box);
    form.addEventListener("input", onChange);
    // A script's event may not bubble.
    for (const field of this.fields) {
      field.addEventListener("input", (event) => event.bubbles || onChange());
    }
  }

  // A slider and its number box follow each other. The box holds the value.
  #pair(box) {
    const slider = box.previousElementSibling;
    const log = "log" in slider.dataset;
    const lead = () => {
      const value = log ? 10 ** slider.valueAsNumber : slider.valueAsNumber;
      const rounded = log ? value.toPrecision(3) : value.toFixed(2);
      box.value = box.step === "1" ? Math.round(value) : Number(rounded);
      slider.setAttribute("aria-valuetext", box.value);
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

  #follow(box) {
    if (!box.validity.valid) return;
    const slider = box.previousElementSibling;
    slider.value = "log" in slider.dataset ? Math.log10(box.valueAsNumber) : box.value;
    slider.setAttribute("aria-valuetext", box.value);
  }

  get settings() {
    const read = { number: (f) => f.valueAsNumber, checkbox: (f) => f.checked };
    return Object.fromEntries(this.fields.map((f) => [f.name, read[f.type]?.(f) ?? f.value]));
  }

  // What is wrong with the form, in words, if anything is.
  get complaint() {
    const field = this.fields.find((f) => !f.validity.valid);
    const kind = field?.step === "1" ? "a whole number" : "a number";
    return field && `“${field.labels[0].textContent}” must be ${kind} from ${field.min} to ${field.max}.`;
  }

  set(changes) {
    for (const field of this.fields.filter((f) => f.name in changes)) {
      const value = changes[field.name];
      field[field.type === "checkbox" ? "checked" : "value"] = value;
      if (field.type === "number") this.#follow(field);
    }
  }

  // Applies a link's settings if every one of them is valid, and says whether they were.
  restore(texts, defaults) {
    const changes = { ...defaults };
    for (const [name, text] of texts) {
      const field = this.fields.find((f) => f.name === name);
      if (!field) continue; // other sites add parameters of their own to links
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
