// Moves one control, as a reader's typing would, or a point that the mouse holds, and times what
// follows. All in milliseconds: `updated` to the new picture in the page, `painted` to the end
// of the frame that shows it, and `finished` to the last of a slow frame's pictures.
globalThis.timeChange = async (root, field, value, kind) => {
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const mutation = (node, test = () => true) =>
    new Promise((done) => {
      const observer = new MutationObserver((changes) => test(changes) && done(observer.disconnect()));
      observer.observe(node, { subtree: true, childList: true, attributes: true });
    });
  const figure = root.querySelector(".lab-figure");
  const working = () => figure?.classList.contains("lab-partial");
  const updates = {
    // The ring round a point follows the mouse at once, and does not count.
    lab: () => mutation(figure, (changes) => changes.some(({ target }) => target.closest(".lab-marks"))),
    async interact() {
      const old = root.querySelector("img").src;
      await mutation(root, () => (root.querySelector("img")?.src ?? old) !== old);
      await root.querySelector("img").decode();
    },
    ipympl: () =>
      new Promise((done) => {
        const { prototype } = CanvasRenderingContext2D, { drawImage } = prototype;
        prototype.drawImage = function (...parts) {
          prototype.drawImage = drawImage;
          done(drawImage.apply(this, parts));
        };
      }),
  };

  while (working()) await pause(20);
  await pause(100 + Math.random() * 17); // so that changes fall anywhere within a frame
  const update = updates[kind]();
  const start = performance.now();
  if (field.matches(".lab-pad")) {
    field.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: value[0], clientY: value[1] }));
  } else if (field.isContentEditable) {
    field.textContent = value;
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, bubbles: true }));
  } else if (field.type === "checkbox") {
    field.click();
  } else {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  await update;
  root.getBoundingClientRect(); // which makes the browser lay the change out
  const updated = performance.now() - start;
  const finished = working() ? mutation(figure, () => !working()).then(() => performance.now() - start) : updated;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return { updated, painted: performance.now() - start, finished: await finished };
};
