// The Jupyter host's side of the figure. Python joins this folder's scripts into one.
import { fillIn, mountFigure } from "./figure.js";

function render({ model, el }) {
  el.innerHTML = model.get("markup");
  let frame = JSON.parse(model.get("frame")), panels, sent, queued;
  // One request at a time, so that a drag cannot pile work up in the kernel.
  function set(changes) {
    queued = { ...queued, ...changes };
    if (sent) return;
    sent = { set: queued, id: Math.random() };
    queued = undefined;
    model.send(sent);
  }
  const figure = mountFigure(el.firstElementChild, {
    set,
    settings: () => ({ ...frame.settings, ...sent?.set, ...queued }),
    more: () => sent || model.send({ more: frame.serial }),
    useBook: () => model.send({ book: true }),
  });
  // Or Notebook 7 takes the keys from the sliders and the points, for its own shortcuts.
  function keepKeys({ target }) {
    if (target.matches(".lab :is([role=slider], [role=application], button, summary)")) target.setAttribute("data-lm-suppress-shortcuts", "");
  }
  function show() {
    const before = frame.serial;
    frame = JSON.parse(model.get("frame"));
    if (frame.request === sent?.id) sent = undefined;
    if (queued) set({}); // first, so that the kernel works while this frame is drawn
    // A new view has missed the frames before this one, and so has any view after a lost message.
    if (frame.serial !== before + 1) panels = undefined;
    if (!panels && Object.values(frame.panels ?? {}).flat().includes(null)) return model.send({ whole: true });
    panels = fillIn(frame, panels);
    figure.show(frame);
  }
  model.on("change:frame", show);
  show();
  document.addEventListener("focusin", keepKeys);
  return () => {
    document.removeEventListener("focusin", keepKeys);
    figure.close();
  };
}

export default { render };
