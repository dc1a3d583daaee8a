// The front end of a lab's figure, for both hosts. Python decides every shape; this puts them
// in the page. A host gives settings(), set(changes), more() and useBook(), and calls show(frame).
import { playback } from "./playback.js";
import { Pad, setByPointing } from "./pointing.js";
import { PointEditor } from "./points.js";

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
    if (before === attributes) return;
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

// Changing a text node is half the work, for the browser, of replacing it.
function write(node, text) {
  if (node.textContent === text) return;
  if (text && node.firstChild) node.firstChild.data = text;
  else node.textContent = text;
}

// Every other part of a rule is a number that a control sets.
function writeRule(line, parts) {
  while (line.children.length > parts.length) line.lastChild.remove();
  parts.forEach((part, index) => {
    write(line.children[index] ?? line.appendChild(document.createElement(index % 2 ? "b" : "span")), part);
  });
}

function hide(node, hidden) {
  if (node.hidden !== hidden) node.hidden = hidden;
}

// Python sends null for an element that the `last` panels had too. Returns the panels to keep.
export function fillIn({ panels }, last) {
  for (const [name, elements] of Object.entries(panels ?? {})) {
    panels[name] = elements.map((element, index) => element ?? last[name][index]);
  }
  return panels ?? last;
}

export function mountFigure(root, host) {
  const part = (selector) => root.querySelector(selector);
  const all = (selector) => [...root.querySelectorAll(selector)];
  const note = part(".lab-note"), rule = part(".lab-rule");
  const [outputs, scenes, tabs, reasons] = ["output", "[data-scene]", "[data-action=tab]", "[data-idle]"].map(all);
  let speech, aside = "", touched = false, whenVisible;

  // A screen reader hears the readouts once the controls have come to rest.
  function speak() {
    clearTimeout(speech);
    speech = setTimeout(() => {
      const said = outputs.map((o) => `${o.previousSibling.textContent} ${o.textContent}.`);
      part(".lab-spoken").textContent = [aside, ...said, note.textContent].join(" ").trim();
      aside = "";
    }, 800);
  }

  function bringToFront(tab) {
    for (const each of tabs) each.ariaPressed = each === tab;
    for (const panel of all("[data-panel]")) panel.classList.toggle("lab-front", panel.dataset.panel === tab.dataset.for);
  }

  const playButton = part("[data-action=play]");
  const player = playButton && playback(playButton, host);
  const actions = {
    set(button) {
      player?.stop();
      host.set(JSON.parse(button.dataset.settings));
    },
    play: () => player.play(),
    step: () => player.step(1),
    back: () => player.step(-1),
    book: () => host.useBook(),
    tab: bringToFront,
    fullscreen: () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : root.closest(".lab").requestFullscreen(),
  };
  root.addEventListener("click", ({ target }) => actions[target.dataset.action]?.(target));
  part("[data-action=fullscreen]").hidden = !document.fullscreenEnabled;

  const pads = all(".lab-pad").map((node) => new Pad(node));
  for (const pad of pads) setByPointing(pad, host);
  const editor = part(".lab-points") &&
    new PointEditor(part(".lab-points"), pads.filter((pad) => pad.points), host, (words) => speak(aside = words));

  // Work that nobody asked for, the rest of a slow frame or of a play, waits until it can be seen.
  const inView = new Set();
  const onScreen = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    if (!inView.size) return;
    const waiting = whenVisible;
    whenVisible = undefined;
    waiting?.();
  });
  onScreen.observe(part(".lab-stage"));
  onScreen.observe(note);

  function drawPanels({ scene: name, panels }) {
    for (const scene of scenes) {
      hide(scene, scene.dataset.scene !== name);
      for (const panel of scene.hidden ? [] : scene.children) {
        const elements = panels[panel.dataset.panel];
        hide(panel, !elements);
        if (elements) draw(panel.querySelector(".lab-marks"), elements);
      }
    }
    const fresh = tabs.find((tab) => tab.hidden && tab.dataset.for in panels);
    for (const tab of tabs) hide(tab, !(tab.dataset.for in panels));
    if (fresh) bringToFront(fresh);
  }

  function writeNumbers(frame) {
    for (const output of outputs) {
      const [text, full] = frame.readouts[output.name];
      write(output, text);
      output.dataset.value = full;
    }
    writeRule(rule, frame.rule);
    for (const reason of reasons) write(reason, frame.idle[reason.dataset.idle] ?? "");
  }

  return {
    show(frame) {
      whenVisible = undefined;
      hide(part(".lab-yours"), !frame.yours);
      root.classList.toggle("lab-failed", Boolean(frame.error));
      root.classList.toggle("lab-partial", Boolean(frame.partial));
      write(note, frame.error ?? frame.note);
      if (touched) speak();
      touched ||= !frame.partial;
      if (!frame.error) drawPanels(frame);
      editor?.shown(frame);
      if (frame.error) return player?.stop();
      if (!frame.partial) writeNumbers(frame);
      player?.shown(frame);
      const carryOn = frame.partial ? host.more : () => player?.carryOn();
      inView.size ? carryOn() : (whenVisible = carryOn);
    },
    close() {
      player?.stop();
      onScreen.disconnect();
    },
  };
}
