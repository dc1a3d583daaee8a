// What a mouse or a finger does on a panel. Python gives each axis as a table of its values.

const REACH = { touch: 18, other: 10 }; // pixels, within which a pointer holds a handle

function valueAlong(table, share) {
  const place = Math.max(0, Math.min(1, share)) * (table.length - 1);
  const index = Math.min(Math.floor(place), table.length - 2);
  return Number((table[index] + (place - index) * (table[index + 1] - table[index])).toFixed(2));
}

function shareAlong(table, value) {
  const way = Math.sign(table[1] - table[0]);
  const index = Math.max(0, table.slice(0, -1).findLastIndex((each) => way * each <= way * value));
  return (index + (value - table[index]) / (table[index + 1] - table[index])) / (table.length - 1);
}

export class Pad {
  constructor(node) {
    Object.assign(this, { node, picture: node.ownerSVGElement }, JSON.parse(node.dataset.pointing));
  }

  valuesAt([across, up]) {
    return [valueAlong(this.x, across), valueAlong(this.y, up)];
  }

  sharesAt([x, y]) {
    return [shareAlong(this.x, x), shareAlong(this.y, y)];
  }

  // `handles()` gives their places. `tap(shares, held)` and `drag(shares, held, from)` are told
  // the index of the one under the pointer when it went down, if any.
  listen({ handles = () => [], reach = 1, press, tap, drag }) {
    const { node } = this;
    let box, start, held, dragging;
    const shares = (event) => [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    const pixels = (p, q) => [Math.abs(p[0] - q[0]) * box.width, Math.abs(p[1] - q[1]) * box.height];
    const nearest = (event) => {
      box = node.getBoundingClientRect();
      const gaps = handles().map((place) => Math.hypot(...pixels(this.sharesAt(place), shares(event))));
      const least = Math.min(...gaps);
      return least <= reach * (REACH[event.pointerType] ?? REACH.other) ? gaps.lastIndexOf(least) : undefined;
    };
    node.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      node.setPointerCapture(event.pointerId);
      [held, start, dragging] = [nearest(event), shares(event), false];
      press?.();
    });
    // A finger on a handle never scrolls. Anywhere else it may be starting to.
    node.addEventListener("touchstart", (event) => held === undefined || event.preventDefault(), { passive: false });
    node.addEventListener("pointermove", (event) => {
      if (!node.hasPointerCapture(event.pointerId)) return node.classList.toggle("lab-over", nearest(event) >= 0);
      const [across, up] = pixels(start, shares(event));
      dragging ||= event.pointerType === "touch" && held === undefined ? across > 20 : across + up > 3;
      if (dragging) drag?.(shares(event), held, start);
    });
    node.addEventListener("pointerup", (event) => {
      if (node.hasPointerCapture(event.pointerId) && !dragging) tap?.(shares(event), held);
    });
  }
}

const within = ([name, low, high], value) => [name, Math.max(low, Math.min(high, value))];

// For a panel that sets controls: by where it is pointed at, or by how far it is dragged.
export function setByPointing(pad, host) {
  const { drag, turns, toggles } = pad;
  if (drag) {
    const move = (shares) => host.set(Object.fromEntries(pad.valuesAt(shares).map((v, i) => within(drag[i], v))));
    pad.listen({ handles: () => [drag.map(([name]) => host.settings()[name])], reach: 1.5, tap: move, drag: move });
  } else if (turns) {
    const [[turn, low, high], tilt] = turns;
    let before;
    pad.listen({
      press: () => before = host.settings(),
      drag([across, up], _held, from) {
        const round = high - low, turned = Math.round(before[turn] + (across - from[0]) * round / 2);
        const tilted = Math.round(before[tilt[0]] + (from[1] - up) * tilt[2]);
        host.set(Object.fromEntries([[turn, low + ((turned - low) % round + round) % round], within(tilt, tilted)]));
      },
    });
  } else if (toggles) {
    pad.listen({
      tap(shares) {
        const distance = (name) => Math.abs(toggles[name] - pad.valuesAt(shares)[0]);
        const [name] = Object.keys(toggles).sort((p, q) => distance(p) - distance(q));
        host.set({ [name]: !host.settings()[name] });
      },
    });
  }
}
