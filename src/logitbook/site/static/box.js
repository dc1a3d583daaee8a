// What cells and exercises share: an input whose text is kept, its buttons and its output.
import { button, element, pictures } from "./dom.js";
import { TIME_LIMIT } from "./python.js";
import * as store from "./store.js";

const REVISED = "The book's version of this has changed since you edited it. Reset shows the new one.";

export class Box {
  record; // as it was last stored or loaded
  shown; // the `basis` of the output, if there is any
  #beforeReset;
  #running = false;
  #progress = "";

  // `id` is the notebook cell's. `action` is the main button's label; it calls `this.perform()`.
  constructor({ id, root, runner, inputRoot, Input, label, action }) {
    Object.assign(this, { id, root, runner, python: runner.python });
    this.input = new Input(inputRoot, label, () => this.#changed(), () => this.go());
    this.goButton = button(action, () => this.go());
    this.goButton.hidden = !action;
    this.stopButton = button("Stop", () => this.python.stop("Stopped."));
    this.stopButton.hidden = true;
    this.resetButton = button("Reset", () => this.#reset());
    this.note = element("span", { className: "box-note" });
    const buttons = [this.goButton, this.input.editButton ?? "", this.stopButton, this.resetButton];
    this.bar = element("div", { className: "box-bar" }, ...buttons, this.note);
    this.outdated = element("p", { className: "box-outdated", hidden: true });
    this.output = element("div", { className: "box-output", role: "status" });
    (inputRoot.closest("details") ?? inputRoot).after(this.bar, this.outdated, this.output);
  }

  get edited() {
    return this.input.text !== this.input.original;
  }

  get code() {
    return [this.input.text, this.edited];
  }

  // All the code that an output made now would come from.
  get basis() {
    return JSON.stringify([...this.runner.above(this), this].map((box) => box.code));
  }

  // Takes what another tab, a later visit or a loaded file has stored. True if there was any.
  sync() {
    const record = store.load(this.id);
    if (JSON.stringify(record) === JSON.stringify(this.record)) return false;
    this.record = record;
    this.#beforeReset = undefined;
    this.input.text = record?.text ?? this.input.original;
    this.clear();
    return true;
  }

  get remark() {
    return this.record && this.record.original !== this.input.original ? REVISED : "";
  }

  reflect() {
    this.note.textContent = this.#progress || this.remark;
    this.resetButton.textContent = this.#beforeReset ? "Undo reset" : "Reset";
    this.resetButton.disabled = !this.edited && !this.#beforeReset;
  }

  markOutdated(words) {
    this.outdated.hidden = !words;
    this.outdated.textContent = words || "";
  }

  keep({ passed, edits } = {}) {
    if (this.sync()) return this.runner.reflect(); // never over newer work
    const { text, original } = this.input;
    this.record = this.edited ? store.asRecord({ text, original, passed, edits }) : undefined;
    store.save(this.id, this.record);
  }

  #changed() {
    this.#beforeReset = undefined;
    this.keep();
  }

  #reset() {
    const back = this.#beforeReset;
    this.#beforeReset = back ? undefined : this.record;
    this.input.text = back?.text ?? this.input.original;
    this.clear();
    this.keep(back);
    this.wasReset?.();
  }

  async go() {
    if (this.#running) return;
    this.#running = true;
    this.output.ariaBusy = "true";
    const slow = setTimeout(() => {
      this.stopButton.hidden = false;
      const live = this.python.state === "live";
      this.#progress = live ? `Running… Code of your own has ${TIME_LIMIT} seconds a cell.` : "Waiting for Python to load…";
      this.reflect();
    }, 250);
    await this.perform();
    clearTimeout(slow);
    if (document.activeElement === this.stopButton) this.goButton.focus();
    this.stopButton.hidden = true;
    this.#progress = "";
    this.output.ariaBusy = "false";
    this.#running = false;
    this.runner.reflect();
  }

  clear() {
    this.shown = undefined;
    this.output.replaceChildren();
  }

  get pictureWords() {
    return "A plot drawn by this code";
  }

  show(reply, ...more) {
    const { output, error, basis } = reply;
    const text = (className, words) => words ? element("pre", { className, tabIndex: 0 }, words) : "";
    const plots = pictures(reply, this.pictureWords);
    this.shown = basis;
    this.output.replaceChildren(text("box-printed", output), plots, text("box-error", error), ...more);
  }
}
