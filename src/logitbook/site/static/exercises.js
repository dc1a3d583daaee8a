// An exercise's box. Python does the checking.
import { Box } from "./box.js";
import { element } from "./dom.js";
import { ChoiceInput, CodeInput, WordsInput } from "./inputs.js";
import { book } from "./python.js";

const OUTDATED = "Out of date: the answer, or code above it, has changed since this check.";
const PASSED_EARLIER = "It passed before the chapter's code above was changed. Check it again.";
const WITH_EDITS = "This was checked with your edits to the chapter's code above.";

export class Exercise extends Box {
  #verdict; // the one on show, and the text that it is about

  constructor(root, runner) {
    const { exercise: name, kind } = root.dataset;
    super({
      id: `answer-${name}`,
      root,
      runner,
      inputRoot: root.querySelector(".answer"),
      Input: { Predict: ChoiceInput, Interpret: ChoiceInput, Explain: WordsInput }[kind] ?? CodeInput,
      label: `Your answer to ${name}`,
      action: kind === "Explain" ? "" : "Check",
    });
    this.name = name;
    this.isCode = this.input instanceof CodeInput;
    if (this.isCode) root.querySelector(".answer").addEventListener("focusin", () => runner.prepare(this));
    const solution = root.querySelector(".solution");
    solution.addEventListener("toggle", () => {
      solution.append(solution.querySelector("template").content);
      globalThis.MathJax?.typesetPromise?.([solution]);
    }, { once: true });
  }

  get runs() {
    return this.isCode && this.edited;
  }

  get code() {
    return [this.input.python(this.name), this.edited];
  }

  get #edits() {
    return this.isCode ? this.runner.editsBefore(this.root) : "";
  }

  get #passedEarlier() {
    return Boolean(this.record?.passed) && this.record.edits !== this.#edits;
  }

  get remark() {
    return this.#passedEarlier ? PASSED_EARLIER : super.remark;
  }

  // What the page has told the reader about this answer, if anything.
  get verdict() {
    if (this.record?.passed) return book.correct;
    return this.shown === this.basis ? this.#verdict?.words : undefined;
  }

  clear() {
    super.clear();
    this.#verdict = undefined;
    delete this.root.dataset.verdict;
  }

  reflect() {
    super.reflect();
    if (this.#verdict?.status === "passed" && this.#verdict.text !== this.input.text) this.clear();
    this.markOutdated(this.shown && this.shown !== this.basis && OUTDATED);
    this.root.classList.toggle("exercise-passed", Boolean(this.record?.passed));
    this.root.classList.toggle("exercise-passed-earlier", this.#passedEarlier);
  }

  source(original) {
    const ending = original.slice(original.lastIndexOf(`check("${this.name}"`));
    return `${this.input.python(this.name)}\n\n\n${ending}`;
  }

  ranInPassing(reply) {
    if (!reply.stopped || reply.waited) return;
    this.clear();
    this.show(reply);
  }

  async #checkAlone() {
    const { basis, code } = this;
    return { ...await this.python.ask(() => ["check_alone", [[code], this.name]], true), basis };
  }

  async perform() {
    const [text, edits] = [this.input.text, this.#edits];
    const reply = await (this.isCode ? this.runner.run(this, "check", this.name) : this.#checkAlone());
    const passed = reply.status === "passed";
    this.show(
      reply,
      // Python has escaped every piece of text in the verdict.
      element("div", { className: "verdict", innerHTML: reply.html ?? "" }),
      edits && reply.html ? element("p", {}, WITH_EDITS) : "",
      passed ? "" : this.runner.noteOnBrokenCells(this),
    );
    this.#verdict = { ...reply, text };
    this.root.dataset.verdict = reply.status ?? "error";
    if (text === this.input.text && !reply.stopped) this.keep({ passed, edits });
  }
}
