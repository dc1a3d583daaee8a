// Brings a page to life.
import { Cell } from "./cells.js";
import { offerDownload, showProgress } from "./chapter.js";
import { banner } from "./dom.js";
import { Exercise } from "./exercises.js";
import { SiteLab } from "./labs.js";
import { book, python } from "./python.js";
import { makeThemeAccessible } from "./theme.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const page = { python, labs: {}, cells: [] };

for (const root of all("[data-lab]")) page.labs[root.dataset.lab] = new SiteLab(root, python);

const linked = new URLSearchParams(location.search).get("lab");
if (linked !== null && !Object.hasOwn(page.labs, linked)) {
  banner("This link is damaged, so the labs show their default settings.");
}

for (const root of all(".cell.tag_numpy")) page.cells.push(new Cell(root, page));
const exercises = all("[data-exercise]").map((root) => new Exercise(root, page));
offerDownload([...page.cells, ...exercises]);
showProgress(book.exercises);
makeThemeAccessible();
