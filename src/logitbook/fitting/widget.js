// The Jupyter host's side of the box. Python puts fit_box.js in front of this file.

const PIECE = 4e6; // bytes

function render({ model, el }) {
  el.innerHTML = model.get("shell");
  let finish;
  const shown = () => ({ html: model.get("view"), plot: (place) => place.innerHTML = model.get("picture") });
  const box = mountFitBox(el.firstElementChild, (change, bytes) => {
    for (let start = 0; start < bytes?.byteLength; start += PIECE) {
      model.send({ piece: start / PIECE }, undefined, [bytes.slice(start, start + PIECE)]);
    }
    model.send(change);
    return new Promise((resolve) => finish = resolve);
  });
  function receive({ done, error, progress }) {
    if (!done) return box.progress(progress);
    if (finish) finish({ ...shown(), error });
    else box.show(shown()); // another view of this box asked
    finish = undefined;
  }
  model.on("msg:custom", receive);
  box.show(shown());
  // Or the notebook takes what is typed here for its own shortcuts, and cancels a new line.
  el.setAttribute("data-lm-suppress-shortcuts", "");
  el.querySelector("textarea").addEventListener("beforeinput", (event) => event.stopImmediatePropagation());
  return () => model.off("msg:custom", receive);
}

export default { render };
