// The website's host of the box for fitting a file. To the cells below, it is the line that makes `box`.
import { element, pictures } from "./dom.js";
import { mountFitBox } from "./fit_box.js";

export class FitBox {
  isCode = true;
  runs = true;
  edited = false;
  #state = {};

  constructor(root, runner) {
    Object.assign(this, { root, runner, python: runner.python });
    const box = mountFitBox(root, (change, bytes) => this.#send(change, bytes));
    this.python.addEventListener("progress", ({ detail }) => box.progress(detail));
  }

  get code() {
    const state = JSON.stringify(JSON.stringify(this.#state));
    return [`box = __import__("logitbook").upload_and_fit().restored(__import__("json").loads(${state}))`, false];
  }

  get basis() {
    return JSON.stringify(this.code);
  }

  sync() {}
  reflect() {}
  ranInPassing() {}

  async #send(change, bytes) {
    const value = bytes ? this.python.keepFile(change.value, bytes) : change.value;
    // A file that is gone must not go on being the box's, even if Python now fails.
    if (change.option === "file") this.#state = { version: (this.#state.version ?? 0) + 1 };
    const { state, html, error } = await this.python.ask(() => ["fit", [this.#state, { ...change, value }]]);
    this.#state = state ?? this.#state;
    this.runner.reflect();
    return { html, error, plot: (place) => this.#plot(place, state) };
  }

  async #plot(place, state) {
    place.append(element("p", {}, "Drawing the plot…"));
    const reply = await this.python.ask(() => ["plot_fit", [state]]);
    const failed = element("p", { className: "fit-problem" }, `The plot could not be drawn. ${reply.error}`);
    place.replaceChildren(reply.error ? failed : pictures(reply, "A plot of the fit in the table above"));
  }
}
