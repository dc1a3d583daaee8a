// Connects a lab's form and figure to the page's Python.
import { LabAddress } from "./addresses.js";
import { Controls } from "./controls.js";
import { fillIn, mountFigure } from "./figure.js";

const LATE = 150; // milliseconds

export class SiteLab {
  #stale = true; // the picture may not match the controls
  #untouched = true;
  #asking = false;
  #visible = false;
  #yours = false;
  #message = "";
  #lateness; // a timer
  #panels; // the last picture
  #failed = false; // to download something
  onBooksVersion = () => {};

  constructor(root, python) {
    Object.assign(this, { root, python, name: root.dataset.lab });
    this.status = root.querySelector(".lab-status");
    this.retry = root.querySelector("[data-action=retry]");
    this.controls = new Controls(root, () => this.#changed());
    this.address = new LabAddress(root, this.controls);
    if (this.address.isLinked) this.#message = this.address.open();
    else this.address.recall();
    this.figure = mountFigure(root.querySelector(".lab-figure"), {
      set: (changes) => {
        this.controls.set(changes);
        this.#changed();
      },
      settings: () => this.controls.settings,
      more: () => this.#ask(() => ["more", [this.name]]),
      useBook: () => this.#useBook(),
    });
    root.querySelector("[data-action=link]").addEventListener("click", async () => this.say(await this.address.share()));
    this.retry.addEventListener("click", () => python.state === "error" ? python.start() : this.#update());
    addEventListener("hashchange", () => this.address.isLinked && this.#update(this.address.open()));

    // A link may have moved the controls, or the reader may have, before this script arrived.
    if (!this.address.isAtStart) this.#invalidate();
    python.wake();
    python.addEventListener("change", () => this.#pythonChanged());
    this.#pythonChanged();
    new IntersectionObserver((entries) => {
      this.#visible = entries.at(-1).isIntersecting;
      if (this.#visible && this.#stale) this.#refresh();
    }, { rootMargin: "200px" }).observe(root);
  }

  say(message) {
    this.#message = message;
    const { state, reason } = this.python;
    const about = { loading: "Python is loading; the controls take effect when it is ready." };
    const text = [message, about[state] ?? reason].join(" ").trim();
    if (this.status.textContent !== text) this.status.textContent = text;
    const canRetry = state === "error" || this.#failed;
    if (this.retry.hidden === canRetry) this.retry.hidden = !canRetry;
    this.status.parentNode.classList.toggle("lab-alert", Boolean(message) || canRetry);
  }

  get yours() {
    return this.#yours;
  }

  // A cell has changed the function that this lab runs.
  algorithmChanged(yours) {
    if (yours || this.#yours) this.#use(yours);
  }

  #use(yours) {
    this.#yours = yours;
    this.root.querySelector(".lab-yours").hidden = !yours;
    this.#invalidate();
    if (this.#visible) this.#refresh();
  }

  #invalidate() {
    this.#stale = true;
    this.#untouched = false;
    this.root.setAttribute("aria-busy", true);
    this.#fadeIfLate();
  }

  // Not by a style for aria-busy, which would cost every quick frame two passes over the figure.
  #fadeIfLate() {
    this.#lateness ??= setTimeout(() => this.root.classList.add("lab-late"), LATE);
  }

  #pythonChanged() {
    const { state } = this.python;
    if (state === "loading" && this.#yours) {
      this.#message ||= "Python has restarted, so the lab is back on the book's code.";
      this.#use(false);
      this.onBooksVersion();
    }
    this.#stale = true;
    // On screen, a lab is live once it has drawn; off screen, it does no work until it is seen.
    if (state !== "live" || !this.#visible) this.root.dataset.state = state;
    this.say(this.#message);
    if (state === "live" && (this.#visible || this.root.ariaBusy === "true")) this.#refresh();
  }

  #changed() {
    this.#update();
    this.address.changed();
  }

  #update(message = "") {
    this.#failed = false;
    this.say(message);
    this.#invalidate();
    this.#refresh();
  }

  #refresh() {
    if (this.#asking || this.python.state !== "live") return;
    if (this.controls.complaint) return this.figure.show({ error: this.controls.complaint, yours: this.#yours });
    this.#ask(() => {
      this.#stale = false;
      return ["frame", [this.name, this.controls.settings]];
    });
  }

  // One request at a time. Whatever changes meanwhile is one more request: the newest wins.
  async #ask(request) {
    if (this.#asking || this.python.state !== "live") return;
    this.#asking = true;
    const frame = await this.python.ask(request, this.#yours);
    this.#asking = false;
    if (frame.stopped) return frame.waited || this.say(`${frame.error} The lab is back on the book's code.`);
    this.#panels = fillIn(frame, this.#panels);
    if (/ did not load /.test(frame.error)) {
      this.#failed = true;
      this.say("A part of this lab could not be downloaded.");
    }
    this.#lateness = clearTimeout(this.#lateness);
    this.root.classList.toggle("lab-late", false);
    if (this.#stale) this.#fadeIfLate();
    // Asking again first lets Python work while this frame is drawn, and drops its remainder.
    if (this.#stale) this.#refresh();
    else this.root.removeAttribute("aria-busy");
    if (this.#stale && this.controls.complaint) return;
    // The page came with the finished first picture, which a rough one should not replace.
    if (!(this.#untouched && frame.partial)) this.figure.show(frame);
    if (this.root.dataset.state !== this.python.state) this.root.dataset.state = this.python.state;
  }

  async #useBook() {
    if (this.#asking) return this.python.stop("Stopped.");
    await this.python.ask(() => ["use_book", [this.name]]);
    this.say("");
    this.algorithmChanged(false);
    this.onBooksVersion();
  }
}
