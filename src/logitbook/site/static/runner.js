// Runs the page as a notebook, from its top, so that every result comes from the code on show.
import { element } from "./dom.js";
import * as store from "./store.js";

export class Runner {
  boxes = []; // the cells and the exercises, in the page's order
  followers = []; // the labs and the figures: each has `reflect()`
  hasRun = false;
  #turn = Promise.resolve();
  #stopped = new Map(); // boxes that never ended, with the basis at the time
  #failed = new Map(); // and those that raised an error

  constructor(python) {
    this.python = python;
  }

  start() {
    const sync = () => {
      for (const box of this.boxes) box.sync();
      this.reflect();
    };
    store.watch(sync);
    sync();
  }

  reflect() {
    for (const each of [...this.boxes, ...this.followers]) each.reflect();
  }

  // The boxes whose code runs before that of `box`.
  above(box) {
    return box.isCode ? this.boxes.slice(0, this.boxes.indexOf(box)).filter((each) => each.runs) : [];
  }

  cellsBefore(node) {
    const precedes = (box) => box.root.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    return this.boxes.filter((box) => box.isCell && precedes(box));
  }

  // Stands for the reader's edits to the chapter's cells before `node`. Empty if there are none.
  editsBefore(node) {
    const edited = this.cellsBefore(node).filter((cell) => cell.edited);
    return edited.length ? store.fingerprint(edited.map((cell) => cell.input.text)) : "";
  }

  // The edited cells, of those given, that did not run to their end.
  broken(boxes) {
    return boxes.filter((box) => box.isCell && box.edited && this.#failed.get(box) === box.basis);
  }

  noteOnBrokenCells(box) {
    const [cell] = this.broken(this.above(box));
    if (!cell) return "";
    const link = element("a", { href: `#${cell.root.id}` }, "A cell that you edited above");
    return element("p", {}, link, " did not run to its end.");
  }

  // The book's own code is known to end, however slow the device, so it has no time limit.
  #mayBeTheReaders(box) {
    return Boolean(box.edited || this.editsBefore(box.root));
  }

  #record(box, basis, reply) {
    const endless = reply.stopped && !reply.waited && this.python.state !== "error";
    this.#stopped.set(box, endless && this.#mayBeTheReaders(box) && basis);
    this.#failed.set(box, reply.error && basis);
    return { ...reply, basis };
  }

  // One request for each box, so that each has its own time limit and its own output.
  async #catchUp(boxes) {
    const due = boxes.filter((box) => this.#stopped.get(box) !== box.basis);
    const [code, bases] = [due.map((box) => box.code), due.map((box) => box.basis)];
    const start = await this.python.ask(() => ["rewind", [code]]);
    if (start.stopped) return start;
    for (let index = start.ran; index < due.length; index++) {
      const reply = await this.python.ask(() => ["run", [code.slice(0, index + 1), true]], this.#mayBeTheReaders(due[index]));
      due[index].ranInPassing(this.#record(due[index], bases[index], reply));
      if (reply.stopped) {
        return { stopped: true, error: `Code above has to run first, and it did not finish.\n${reply.error}` };
      }
    }
    return { code };
  }

  #inTurn(job) {
    this.hasRun = true;
    return this.#turn = this.#turn.then(job, job);
  }

  // While the reader types in `box`, so that Check is quick. Only code that is known to end runs.
  prepare(box) {
    const above = this.above(box);
    if (above.every((each) => !each.edited || each.record?.passed)) this.#inTurn(() => this.#catchUp(above));
  }

  // Calls Python's `method` with the code of `boxes`, once they have all run.
  after(boxes, method, ...rest) {
    return this.#inTurn(async () => {
      const before = await this.#catchUp(boxes);
      return before.stopped ? before : this.python.ask(() => [method, [before.code, ...rest]], true);
    });
  }

  // The same for `box` itself. The reply has the `basis` from which it came.
  run(box, method, ...rest) {
    return this.#inTurn(async () => {
      const { basis, code } = box;
      const before = await this.#catchUp(this.above(box));
      if (before.stopped) return { ...before, basis };
      const reply = await this.python.ask(() => [method, [[...before.code, code], ...rest]], this.#mayBeTheReaders(box));
      return this.#record(box, basis, reply);
    });
  }
}
