// The box for fitting a file, in both hosts. Python writes its HTML, with all text escaped.
// `send(change, bytes)` resolves to {html, plot, error}, where `plot(place)` fills in the picture.

const idOf = (node) => [node.localName, node.name, node.dataset.column, node.dataset.change].join("\n");
const CONTROLS = "input, select, button, summary, details, ul";

export function mountFitBox(root, send) {
  const [picker, view, bar, status] = ["[type=file]", ".fit-view", "progress", ".fit-status span"]
    .map((selector) => root.querySelector(selector));
  let turn = Promise.resolve(), waiting = 0, showing = false;

  // The new form keeps the old one's focus, typing, scrolling and open parts.
  function show({ html, plot }) {
    const before = new Map([...view.querySelectorAll(CONTROLS)].map((node) => [idOf(node), node]));
    const [focused, scrolled] = [document.activeElement, view.querySelector("ul")?.scrollTop];
    showing = true;
    view.innerHTML = html;
    showing = false;
    for (const node of view.querySelectorAll(CONTROLS)) {
      const old = before.get(idOf(node));
      if (old?.open) node.open = true;
      if (old === focused && old.dataset.typing) [node.value, node.dataset.typing] = [old.value, "yes"];
      if (old === focused) node.focus({ preventScroll: true });
    }
    view.querySelector("ul")?.scrollTo(0, scrolled);
    const place = view.querySelector(".fit-plot");
    if (place) plot(place);
  }

  function say(words, isProblem = false) {
    status.textContent = words;
    status.className = isProblem ? "fit-problem" : "";
  }

  // One at a time, so that each change starts from the last. Only the last reply is shown.
  function ask(change, words, file, refusal = "") {
    waiting++;
    if (["file", "sample"].includes(change.option)) view.replaceChildren();
    if (!file) picker.value = "";
    view.ariaBusy = "true";
    bar.hidden = Boolean(refusal);
    bar.removeAttribute("value");
    say(refusal || words, Boolean(refusal));
    turn = turn.then(async () => {
      let reply;
      try {
        reply = await send(change, await file?.arrayBuffer());
      } catch (problem) {
        reply = { error: problem.message };
      }
      if (--waiting) return;
      picker.value = ""; // or choosing the same file again, once it is corrected, would do nothing
      bar.hidden = true;
      view.ariaBusy = "false";
      say(reply.error ?? refusal, Boolean(reply.error ?? refusal));
      if (reply.html !== undefined) show(reply);
    });
  }

  function open(file) {
    if (!file) return;
    const { megabytes } = root.dataset;
    if (file.size <= megabytes * 1e6) return ask({ option: "file", value: file.name }, `Reading ${file.name}…`, file);
    const refusal = `${file.name} was not opened: it is larger than the limit of ${megabytes} MB. ` +
      "Keep only the columns that you need, or use fit_file in a notebook.";
    ask({ option: "file", value: null }, "", undefined, refusal);
  }

  function changed(control) {
    const { name, type, checked, value, dataset } = control;
    delete dataset.typing;
    ask({ option: name, column: dataset.column ?? null, value: type === "checkbox" ? checked : value }, "Working…");
  }

  picker.addEventListener("change", () => open(picker.files[0]));
  view.addEventListener("change", ({ target }) => target.type !== "text" && changed(target));
  // A text raises no change event on Enter in Jupyter, or once it is carried into a new form.
  view.addEventListener("input", ({ target }) => target.type === "text" && (target.dataset.typing = "yes"));
  view.addEventListener("keydown", ({ target, key }) => key === "Enter" && target.dataset.typing && changed(target));
  view.addEventListener("focusout", ({ target }) => !showing && target.dataset.typing && changed(target));
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.change) ask(JSON.parse(button.dataset.change), "Working…");
    else if (button) open(new File([root.querySelector("textarea").value], "pasted table"));
  });
  for (const type of ["dragover", "drop"]) {
    root.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
  return { show, progress: (share) => share < 0.99 ? bar.value = share : bar.removeAttribute("value") };
}
