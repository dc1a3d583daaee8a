// A link to a lab's settings: #lab=NAME&v=2&CONTROL=VALUE&lab-end=COUNT. It all comes after the #,
// which no browser sends to a host. COUNT is the number of settings, so that a cut shows.

const START = "#lab=", END = "lab-end";

export function fragmentFor(lab, settings) {
  const pairs = Object.entries(settings).filter(([, value]) => value !== null)
    .map(([name, value]) => [name, Array.isArray(value) ? JSON.stringify(value) : value]);
  return `#${new URLSearchParams([["lab", lab], ["v", 2], ...pairs, [END, pairs.length]])}`;
}

// `texts` has each setting's name with its text, and is missing where the link is damaged.
export function readFragment(fragment) {
  const all = new URLSearchParams(fragment.slice(1)), pairs = [...all];
  const texts = pairs.slice(2, pairs.findIndex(([name]) => name === END));
  const whole = all.get("v") === "2" && parseInt(all.get(END)) === texts.length;
  return { lab: all.get("lab") ?? "", texts: whole ? texts : undefined };
}

// Version 1 is ?lab=NAME&v=1&CONTROL=VALUE#lab-NAME, and other sites add parameters to it.
function readQuery(query) {
  const lab = query.get("lab"), texts = query.get("v") === "1" ? [...query] : undefined;
  return { lab, texts, inQuery: true, mayBeCut: !location.hash };
}

// The link that this page's address is, if it is one.
export function linked() {
  const { hash } = location, query = new URLSearchParams(location.search);
  if (hash.startsWith(START) || (hash && START.startsWith(hash) && !query.has("lab"))) return readFragment(hash);
  return query.has("lab") ? readQuery(query) : undefined;
}

export function setAddress(fragment) {
  history.replaceState(null, "", location.pathname + fragment);
}

export function completeTheBooksLinks() {
  for (const link of document.querySelectorAll("a[data-opens-lab]")) {
    link.hash = fragmentFor(link.dataset.opensLab, JSON.parse(link.dataset.settings));
  }
}
