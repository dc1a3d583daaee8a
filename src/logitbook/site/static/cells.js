// The chapter's cells that run here, and the labs and other outputs that always show the book's code.
import { Box } from "./box.js";
import { element } from "./dom.js";
import { CodeInput } from "./inputs.js";

const OUTDATED = "Out of date: this output is not from the code as it now stands. Press Run.";
const THE_BOOKS = "This comes from the book's code. It does not follow your edits above.";

export class Cell extends Box {
  isCell = true;
  isCode = true;
  runs = true;

  // `algorithms` has the page's `LabAlgorithm`s.
  constructor(root, runner, algorithms) {
    const id = root.className.match(/tag_id-(\S+)/)[1];
    const inputRoot = root.querySelector(".cell_input");
    const label = `Code cell ${runner.boxes.filter((box) => box.isCell).length + 1}`;
    super({ id, root, runner, inputRoot, Input: CodeInput, label, action: "Run" });
    root.id ||= `cell-${id}`;
    this.algorithms = algorithms;
    this.booksOutput = root.querySelector(".cell_output");
  }

  source() {
    return this.input.text;
  }

  get #isAsInTheBook() {
    return !this.edited && !this.runner.editsBefore(this.root);
  }

  reflect() {
    super.reflect();
    if (this.shown !== this.basis && this.#isAsInTheBook) this.clear();
    if (this.booksOutput) this.booksOutput.hidden = Boolean(this.shown);
    const outdated = this.shown ? this.shown !== this.basis : this.booksOutput && !this.#isAsInTheBook;
    this.markOutdated(outdated && OUTDATED);
  }

  // A lab may still be running the edited version.
  async wasReset() {
    if (this.runner.hasRun) await this.go();
    if (!this.#booksPicture || !this.#isAsInTheBook) return;
    this.clear();
    this.reflect();
  }

  get #booksPicture() {
    return this.booksOutput?.querySelector("img");
  }

  get pictureWords() {
    return (this.#isAsInTheBook && this.#booksPicture?.alt) || super.pictureWords;
  }

  #show(reply, ...notes) {
    const silent = !reply.output && !reply.error && !reply.figures?.length;
    this.show(reply, silent ? element("p", {}, "Done.") : "", ...notes);
    this.reflect();
  }

  ranInPassing(reply) {
    if (reply.undrawn && !reply.error) return;
    if (reply.error || this.shown || !this.outdated.hidden) this.#show(reply);
  }

  async perform() {
    const reply = await this.runner.run(this, "run");
    const fed = this.algorithms.filter((algorithm) => algorithm.cells.includes(this));
    const notes = fed.map((algorithm) => algorithm.noteFor(this));
    this.#show(reply, reply.error ? this.runner.noteOnBrokenCells(this) : "", ...notes);
    if (reply.stopped) return;
    for (const algorithm of fed) await algorithm.follow();
  }
}

export class StaticOutput {
  constructor(output, runner) {
    Object.assign(this, { output, runner });
    this.note = element("p", { className: "box-outdated", hidden: true }, THE_BOOKS);
    output.before(this.note);
  }

  reflect() {
    this.note.hidden = !this.runner.editsBefore(this.output);
  }
}
