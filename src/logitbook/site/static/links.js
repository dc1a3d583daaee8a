// The format of a link to a lab's settings: ?lab=NAME&v=1&CONTROL=VALUE#lab-NAME.

const VERSION = "1";

export function linkTo(page, lab, settings) {
  const query = new URLSearchParams({ lab, v: VERSION, ...settings });
  return new URL(`?${query}#lab-${lab}`, page).href;
}

// The lab that this page's address is for, if any. `settings` has each name with its text, and
// is missing where the version is not ours.
export function linked() {
  const query = new URLSearchParams(location.search);
  return { lab: query.get("lab"), settings: query.get("v") === VERSION ? [...query] : undefined };
}

export function completeTheBooksLinks() {
  for (const link of document.querySelectorAll("a[data-opens-lab]")) {
    link.href = linkTo(link.href, link.dataset.opensLab, JSON.parse(link.dataset.settings));
  }
}
