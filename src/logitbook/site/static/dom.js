export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function button(label, onclick) {
  return element("button", { type: "button", className: "book-button", onclick }, label);
}

export function offerFile(name, type, content) {
  const file = new Blob([JSON.stringify(content, null, 1)], { type });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

// As images, in which nothing that a plot's text holds can run.
export function pictures({ figures, drawnBy }, alt) {
  if (!figures?.length) return "";
  const images = figures.map((svg) => {
    const image = element("img", { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    image.onerror = () => image.replaceWith(element("p", {}, "This plot cannot be shown here. It needs the notebook."));
    return image;
  });
  return element("figure", { className: "box-figures" }, ...images, element("figcaption", {}, drawnBy));
}

// A message that stays in view until it is dismissed.
export function banner(text) {
  if ([...document.querySelectorAll(".book-banner span")].some((s) => s.textContent === text)) return;
  const box = element("div", { className: "book-banner", role: "alert" }, element("span", {}, text));
  box.append(button("Dismiss", () => box.hidden = true));
  document.querySelector("main").append(box);
}
