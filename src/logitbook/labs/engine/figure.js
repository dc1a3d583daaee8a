// The front end of a lab's figure, for both hosts. Python decides every shape; this puts them
// in the page. A host gives set(changes), more() and useBook(), and calls show(frame).

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

function draw(layer, elements) {
  elements.forEach(([tag, attributes, text], index) => {
    let node = layer.children[index];
    if (node?.localName !== tag) {
      const fresh = document.createElementNS(SVG, tag);
      node ? node.replaceWith(fresh) : layer.append(fresh);
      node = fresh;
    }
    const before = drawn.get(node) ?? {};
    for (const name of node.getAttributeNames()) {
      if (!(name in attributes)) node.removeAttribute(name);
    }
    for (const [name, value] of Object.entries(attributes)) {
      if (before[name] !== value) node.setAttribute(name, value);
    }
    drawn.set(node, attributes);
    write(node, text);
  });
  while (layer.children.length > elements.length) layer.lastChild.remove();
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function listenForPointing(pad, set, settings) {
  const { drag, toggles, x, y } = JSON.parse(pad.dataset.pointing);
  const along = ([low, high], share) => Number((low + share * (high - low)).toFixed(2));
  const place = (event) => {
    const box = pad.getBoundingClientRect();
    return [
      along(x, (event.clientX - box.left) / box.width),
      along(y, (box.bottom - event.clientY) / box.height),
    ];
  };
  const within = ([name, low, high], value) => [name, Math.max(low, Math.min(high, value))];
  const move = (event) => set(Object.fromEntries(place(event).map((v, i) => within(drag[i], v))));
  if (!drag) {
    pad.addEventListener("click", (event) => {
      const distance = (name) => Math.abs(toggles[name] - place(event)[0]);
      const [nearest] = Object.keys(toggles).sort((p, q) => distance(p) - distance(q));
      set({ [nearest]: !settings()[nearest] });
    });
    return;
  }
  // A finger may be starting to scroll, so it counts only once it taps or moves sideways.
  let startX, dragging;
  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pad.setPointerCapture(event.pointerId);
    startX = event.clientX;
    dragging = event.pointerType !== "touch";
    if (dragging) move(event);
  });
  pad.addEventListener("pointermove", (event) => {
    if (!pad.hasPointerCapture(event.pointerId)) return;
    dragging ||= Math.abs(event.clientX - startX) > 20;
    if (dragging) move(event);
  });
  pad.addEventListener("pointerup", (event) => {
    if (pad.hasPointerCapture(event.pointerId) && !dragging) move(event);
  });
}

// Play, pause and step move one whole-number control.
function playback(button, set, current) {
  const { control } = button.dataset;
  const [low, high] = [Number(button.dataset.low), Number(button.dataset.high)];
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let playing = false, target, asked, timer;
  const value = () => current().settings[control];
  const go = (to) => set({ [control]: asked = Math.max(low, Math.min(high, to)) });
  const mode = (on) => {
    playing = on;
    clearTimeout(timer);
    write(button, on ? "Pause" : "Play");
  };
  return {
    stop: () => mode(false),
    step(by) {
      mode(false);
      go(value() + by);
    },
    play() {
      if (playing) return mode(false);
      const paused = value() === asked && value() < target;
      const replayTo = value() > low ? value() : high;
      target = current().end ?? (paused ? target : replayTo);
      mode(true);
      go(value() < target ? value() : low);
    },
    shown() {
      if (!playing) return;
      target = Math.min(current().end ?? target, high);
      if (value() !== asked || value() >= target) return mode(false);
      const stride = Math.ceil(target / (reducedMotion.matches ? 10 : 100));
      const pause = reducedMotion.matches ? 1000 : Math.max(60, Math.min(500, 6000 / target));
      clearTimeout(timer);
      timer = setTimeout(() => go(Math.min(target, value() + stride)), pause);
    },
  };
}

export function mountFigure(root, host) {
  const part = (selector) => root.querySelector(selector);
  const note = part(".lab-note");
  const outputs = [...root.querySelectorAll("output")];
  const scenes = [...root.querySelectorAll("[data-scene]")];
  let frame, speech, visible = false, touched = false, whenVisible;

  const playButton = part("[data-action=play]");
  const current = () => ({ ...frame, settings: host.settings?.() ?? frame.settings });
  const player = playButton && playback(playButton, host.set, current);
  const actions = {
    set(button) {
      player?.stop();
      host.set(JSON.parse(button.dataset.settings));
    },
    play: () => player.play(),
    step: () => player.step(1),
    back: () => player.step(-1),
    book: () => host.useBook(),
    fullscreen: () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : root.closest(".lab").requestFullscreen(),
  };
  root.addEventListener("click", ({ target }) => actions[target.dataset.action]?.(target));
  part("[data-action=fullscreen]").hidden = !document.fullscreenEnabled;
  for (const pad of root.querySelectorAll(".lab-pad")) {
    listenForPointing(pad, host.set, () => current().settings);
  }

  // Work that nobody asked for, the rest of a slow frame or of a play, waits until it can be seen.
  const onScreen = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    if (!visible) return;
    const waiting = whenVisible;
    whenVisible = undefined;
    waiting?.();
  });
  onScreen.observe(root);

  // A screen reader hears the readouts once the controls have come to rest.
  function speak() {
    clearTimeout(speech);
    speech = setTimeout(() => {
      const said = outputs.map((o) => `${o.previousSibling.textContent} ${o.textContent}.`);
      write(part(".lab-spoken"), [...said, note.textContent].join(" "));
    }, 800);
  }

  return {
    show(next) {
      whenVisible = undefined;
      part(".lab-yours").hidden = !next.yours;
      root.classList.toggle("lab-failed", Boolean(next.error));
      root.classList.toggle("lab-partial", Boolean(next.partial));
      write(note, next.error ?? next.note);
      if (touched) speak();
      touched ||= !next.partial;
      if (next.error) return player?.stop();
      frame = next;
      for (const scene of scenes) {
        scene.hidden = scene.dataset.scene !== frame.scene;
        if (scene.hidden) continue;
        for (const panel of scene.children) {
          draw(panel.querySelector(".lab-marks"), frame.panels[panel.dataset.panel]);
        }
      }
      if (!frame.partial) outputs.forEach((output) => write(output, frame.readouts[output.name]));
      const carryOn = frame.partial ? host.more : () => player?.shown();
      visible ? carryOn() : (whenVisible = carryOn);
    },
    close() {
      player?.stop();
      onScreen.disconnect();
    },
  };
}
