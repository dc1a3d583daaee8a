// Editing a lab's points, which are the setting `data`: [inputs, labels], or null for the book's.

const UNDOS = 200;
const KEY_STEP = 0.02; // of the panel
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = { a: "add", f: "flip", " ": "flip", Enter: "flip", Delete: "remove", Backspace: "remove" };

// Whether a link's `value` has the shape of this lab's points.
export function arePoints(value, { most, largest, columns }) {
  const isNumber = (each) => typeof each === "number" && Math.abs(each) <= largest;
  const isRow = (row) => Array.isArray(row) && row.length === columns && row.every(isNumber);
  if (!Array.isArray(value) || value.length !== 2 || !value.every(Array.isArray)) return false;
  const [inputs, labels] = value;
  return inputs.length === labels.length && labels.length <= most &&
    inputs.every(columns === 1 ? isNumber : isRow) && labels.every((label) => label === 0 || label === 1);
}

export class PointEditor {
  #history = [];
  #chosen; // an index
  #label = 0; // for a new point: that of the last one touched
  #gesture; // edits that share one are undone together

  constructor(bar, pads, host, announce) {
    Object.assign(this, { bar, pads, host, announce }, JSON.parse(bar.dataset.rules));
    this.book = bar.dataset.book; // as JSON
    this.known = this.#state;
    bar.addEventListener("click", ({ target }) => this.actions[target.dataset.action]?.());
    bar.addEventListener("keydown", (event) => this.#undoKey(event));
    for (const pad of pads) this.#listen(pad);
    this.#reflect();
  }

  actions = {
    add: () => this.#add(this.#pad.valuesAt([0.5, 0.5]), this.#label),
    flip: () => this.#put(this.#places[this.#chosen], 1 - this.#points[1][this.#chosen]),
    remove: () => {
      const index = this.#chosen, rest = this.#points.map((list) => list.toSpliced(index, 1));
      this.#edit(rest, undefined, "Removed the point.");
    },
    clear: () => this.#edit([[], []]),
    restore: () => this.#edit(null),
    undo: () => {
      this.#chosen = this.#gesture = undefined;
      this.host.set(this.known = this.#history.pop());
      this.#reflect();
    },
    copy: async () => {
      const text = JSON.stringify(this.#points).replaceAll(",", ", ");
      const button = this.bar.querySelector("[data-action=copy]"), label = button.dataset.label ??= button.textContent;
      try {
        await navigator.clipboard.writeText(text);
        button.textContent = "Copied";
        setTimeout(() => button.textContent = label, 1500);
      } catch {
        prompt("Copy the points from here.", text);
      }
    },
  };

  // Points that a preset, a link or another data set has replaced can be brought back too.
  shown(frame) {
    const now = this.#state;
    this.book = frame.points ?? this.book;
    if (JSON.stringify(now) !== JSON.stringify(this.known)) {
      if (now.data || this.known.data) this.#history.push(this.known);
      this.#chosen = this.#gesture = undefined;
      this.known = now;
    }
    this.#reflect();
  }

  get #state() {
    const settings = this.host.settings();
    return Object.fromEntries([...this.sources, "data"].map((name) => [name, settings[name]]));
  }

  get #points() {
    return this.known.data ?? JSON.parse(this.book ?? "[[], []]");
  }

  get #pad() {
    return this.pads.find((pad) => !pad.node.closest("[hidden]"));
  }

  get #places() {
    const [inputs, labels] = this.#points;
    return this.columns === 1 ? inputs.map((x, index) => [x, labels[index]]) : inputs;
  }

  // With one input, a point's label is its height.
  #labelAt([, y], otherwise) {
    return this.columns === 1 ? Number(y > 0.5) : otherwise;
  }

  #edit(data, chosen, words, gesture) {
    if (!gesture || gesture !== this.#gesture) this.#history = [...this.#history.slice(1 - UNDOS), this.known];
    this.#gesture = gesture;
    this.known = { ...this.known, data };
    this.host.set({ data });
    this.#choose(chosen, words);
  }

  #put(place, label, gesture, index = this.#chosen) {
    const [inputs, labels] = this.#points, input = this.columns === 1 ? place[0] : place;
    this.#edit([inputs.toSpliced(index, 1, input), labels.toSpliced(index, 1, label)], index, "", gesture);
  }

  #add(place, label, gesture) {
    const { length } = this.#points[1];
    if (length < this.most) this.#put(place, label, gesture, length);
  }

  #choose(index, words = "") {
    this.#chosen = index;
    if (index !== undefined) {
      const [inputs, labels] = this.#points, at = [inputs[index]].flat().map((value) => value.toFixed(2));
      this.#label = labels[index];
      words = `Point ${index + 1} of ${labels.length}, at ${at.join(", ")}, has the label ${labels[index]}.`;
    }
    this.announce(words);
    this.#reflect();
  }

  #listen(pad) {
    let gesture;
    pad.listen({
      handles: () => this.#places,
      press: () => gesture = {},
      tap: (shares, held) => {
        const place = pad.valuesAt(shares);
        if (held === undefined) this.#add(place, this.#labelAt(place, this.#label));
        else if (held === this.#chosen) this.actions.flip();
        else this.#choose(held);
      },
      drag: (shares, held) => {
        const place = pad.valuesAt(shares);
        if (held < this.#points[1].length) this.#put(place, this.#labelAt(place, this.#points[1][held]), gesture, held);
      },
    });
    pad.picture.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return this.#undoKey(event);
      if (!this.#press(event.key.length === 1 ? event.key.toLowerCase() : event.key, event.shiftKey)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  // Says whether the key is one of ours.
  #press(key, far) {
    const { length } = this.#points[1], way = { n: 1, p: -1 }[key], index = this.#chosen;
    if (KEYS[key]) {
      this.bar.querySelector(`[data-action=${KEYS[key]}]`).click();
    } else if (!way && !ARROWS[key]) {
      return false;
    } else if (way || index === undefined) {
      if (length) this.#choose(index === undefined ? 0 : (index + way + length) % length);
    } else {
      const [across, up] = ARROWS[key], step = KEY_STEP * (far ? 5 : 1), was = this.#places[index];
      const shares = this.#pad.sharesAt(was), [x, y] = this.#pad.valuesAt([shares[0] + across * step, shares[1] + up * step]);
      const label = this.#points[1][index];
      this.#put(across ? [x, was[1]] : [was[0], y], up ? this.#labelAt([x, up], label) : label, `keys ${index}`);
    }
    return true;
  }

  #undoKey(event) {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.bar.querySelector("[data-action=undo]").click();
  }

  #reflect() {
    const { length } = this.#points[1], chosen = this.#chosen < length;
    const able = { add: length < this.most, flip: chosen, remove: chosen, undo: this.#history.length, clear: length, restore: this.known.data, copy: length };
    for (const button of this.bar.querySelectorAll("button")) {
      const disabled = !able[button.dataset.action];
      if (button.disabled === disabled) continue;
      // A disabled button would drop the keyboard's focus.
      if (disabled && button.matches(":focus-visible")) this.#pad.picture.focus({ preventScroll: true });
      button.disabled = disabled;
    }
    const pad = this.#pad, ring = pad.picture.querySelector(".lab-chosen");
    ring.toggleAttribute("hidden", !chosen);
    if (!chosen) return;
    const [across, up] = pad.sharesAt(this.#places[this.#chosen]);
    const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => Number(pad.node.getAttribute(name)));
    ring.setAttribute("cx", left + across * width);
    ring.setAttribute("cy", top + (1 - up) * height);
  }
}
