// Brings a page to life.
import { Cell } from "./cells.js";
import { offerDownload, showProgress } from "./chapter.js";
import { banner } from "./dom.js";
import { Exercise } from "./exercises.js";
import { SiteLab } from "./labs.js";
import { completeTheBooksLinks, linked } from "./links.js";
import { book, python } from "./python.js";
import { makeThemeAccessible } from "./theme.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const page = { python, labs: {}, cells: [] };

completeTheBooksLinks();
for (const root of all("[data-lab]")) page.labs[root.dataset.lab] = new SiteLab(root, python);

const { lab } = linked();
if (lab !== null && !Object.hasOwn(page.labs, lab)) {
  banner("This link is damaged, so the labs show the chapter's own settings.");
}

for (const root of all(".cell.tag_numpy")) page.cells.push(new Cell(root, page));
const exercises = all("[data-exercise]").map((root) => new Exercise(root, page));
offerDownload([...page.cells, ...exercises]);
showProgress(book.exercises);
makeThemeAccessible();
