// The three ways to give an answer. Each has `original`, a `text` to get and set, and
// `python(name)`, which is that answer as a notebook would hold it.
import { banner, button } from "./dom.js";

export class CodeInput {
  #text;
  #view;
  #opening;

  constructor(root, label, onChange, onRun) {
    Object.assign(this, { label, onChange, onRun, shown: root.querySelector(".highlight") });
    this.fold = root.closest("details"); // around a long plot's code
    this.pre = this.shown.querySelector("pre");
    this.#text = this.original = this.pre.textContent.trimEnd();
    this.editButton = button("Edit", () => this.edit());
    this.pre.addEventListener("click", () => getSelection().isCollapsed && this.edit(true, this.#clicked()));
  }

  // How far into the text the click fell.
  #clicked() {
    const { anchorNode, anchorOffset } = getSelection();
    if (!this.pre.contains(anchorNode)) return undefined;
    const before = new Range();
    before.setStart(this.pre, 0);
    before.setEnd(anchorNode, anchorOffset);
    return Math.min(before.toString().length, this.#text.length);
  }

  async #open() {
    const { createEditor } = await import("./editor.js");
    const changed = () => {
      const typed = this.#view.state.doc.toString();
      if (typed === this.#text) return;
      this.#text = typed;
      this.onChange();
    };
    this.#view = createEditor(this.#text, this.label, changed, this.onRun);
    this.shown.replaceWith(this.#view.dom);
    this.editButton.hidden = true;
  }

  async edit(focus = true, anchor) {
    if (this.fold) this.fold.open = true;
    try {
      await (this.#opening ??= this.#open());
      if (anchor !== undefined) this.#view.dispatch({ selection: { anchor } });
      if (focus) this.#view.focus();
    } catch {
      banner("The editor did not load. Check the connection and reload the page.");
    }
  }

  get text() {
    return this.#text;
  }

  set text(text) {
    if (text === this.#text) return;
    this.#text = this.pre.textContent = text;
    this.#view?.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
    this.edit(false);
  }

  python() {
    return this.#text;
  }
}

export class ChoiceInput {
  original = "";

  constructor(root, _label, onChange) {
    this.radios = [...root.querySelectorAll("input")];
    root.addEventListener("change", onChange);
  }

  get text() {
    return this.radios.find((radio) => radio.checked)?.value ?? "";
  }

  set text(text) {
    for (const radio of this.radios) radio.checked = radio.value === text;
  }

  python(name) {
    return `${name} = ${this.text ? JSON.stringify(this.text) : "..."}`;
  }
}

export class WordsInput {
  original = "";

  constructor(root, _label, onChange) {
    this.box = root.querySelector("textarea");
    this.box.addEventListener("input", onChange);
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    if (text !== this.text) this.box.value = text;
  }

  // Escaped, so that nothing a reader types can end the string.
  python(name) {
    const lines = this.text.split("\n").map((line) => JSON.stringify(line).slice(1, -1));
    return `${name} = """\n${lines.join("\n")}\n"""`;
  }
}
