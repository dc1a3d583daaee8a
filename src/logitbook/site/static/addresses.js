// Where a lab's settings come from and go: a link in the address, or else this tab's memory.
import { fragmentFor, linked, readFragment, setAddress } from "./links.js";

const DAMAGED = "This link is damaged or cut short, so the lab shows the chapter's own settings.";
const MAY_BE_CUT = "The end of this link is missing, so this may not be the run that was shared.";
const LONGEST_LINK = 64_000; // characters

export class LabAddress {
  constructor(root, controls) {
    Object.assign(this, { root, controls, name: root.dataset.lab });
    this.key = `logitbook:${location.pathname}:lab-${this.name}`;
    this.defaults = JSON.parse(root.dataset.defaults);
    this.start = JSON.parse(root.querySelector("[data-action=set]").dataset.settings);
  }

  get isLinked() {
    return linked()?.lab === this.name;
  }

  get #fragment() {
    return fragmentFor(this.name, this.controls.settings);
  }

  get isAtStart() {
    return this.#fragment === fragmentFor(this.name, this.start);
  }

  // Sets the controls from the link in the address. Returns what the reader should be told.
  open() {
    const { texts, inQuery, mayBeCut } = linked();
    const show = () => this.root.scrollIntoView({ behavior: "instant" });
    show();
    addEventListener("load", show);
    if (!texts || !this.controls.restore(texts, this.defaults, inQuery)) {
      this.controls.set(this.start);
      return DAMAGED;
    }
    if (inQuery) setAddress(this.#fragment); // or a reload would send it to the host again
    this.remember();
    return mayBeCut ? MAY_BE_CUT : "";
  }

  recall() {
    const { texts } = readFragment(this.#memory((storage) => storage.getItem(this.key)) ?? "");
    if (texts && this.isAtStart) this.controls.restore(texts, this.defaults);
  }

  remember() {
    if (!this.controls.complaint) this.#memory((storage) => storage.setItem(this.key, this.#fragment));
  }

  // A link in the address is no longer true, and a reload would go back to it.
  changed() {
    if (this.isLinked) setAddress(`#lab-${this.name}`);
    this.remember();
  }

  // Storage may be blocked, which the page says for itself.
  #memory(use) {
    try {
      return use(sessionStorage);
    } catch {
      return undefined;
    }
  }

  // Returns what the reader should be told.
  async share() {
    if (this.controls.complaint) return this.controls.complaint;
    if (this.#fragment.length > LONGEST_LINK) return "These settings are too long for a link.";
    setAddress(this.#fragment);
    try {
      await navigator.clipboard.writeText(location.href);
      return "The link to these settings is copied, and is in the address bar.";
    } catch {
      return "The link to these settings is in the address bar.";
    }
  }
}
