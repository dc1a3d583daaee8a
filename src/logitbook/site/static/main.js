// Brings a page to life.
import { LabAlgorithm } from "./algorithms.js";
import { Cell, StaticOutput } from "./cells.js";
import { offerDownload, showProgress } from "./chapter.js";
import { banner } from "./dom.js";
import { Exercise } from "./exercises.js";
import { SiteLab } from "./labs.js";
import { completeTheBooksLinks, linked } from "./links.js";
import { book, python } from "./python.js";
import { Runner } from "./runner.js";
import { makeThemeAccessible } from "./theme.js";
import { fillWorkBar } from "./work_bar.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const labs = {};

completeTheBooksLinks();
for (const root of all("[data-lab]")) labs[root.dataset.lab] = new SiteLab(root, python);

function reportStrayLink() {
  const link = linked();
  if (link && !Object.hasOwn(labs, link.lab)) banner("This link is damaged or cut short: it names no lab on this page.");
}
reportStrayLink();
addEventListener("hashchange", reportStrayLink);

const { FitBox } = all("[data-fit]").length ? await import("./fit.js") : {};
const runner = new Runner(python), algorithms = [];
for (const root of all(".cell.tag_numpy, [data-exercise], [data-fit]")) {
  const Kind = root.matches("[data-fit]") ? FitBox : root.dataset.exercise ? Exercise : Cell;
  runner.boxes.push(new Kind(root, runner, algorithms));
}
for (const root of all("[data-algorithm]")) algorithms.push(new LabAlgorithm(labs[root.dataset.lab], runner));
const theBooks = all(".tag_static .cell_output, [data-lab]:not([data-algorithm]) .lab-figure");
runner.followers = [...algorithms, ...theBooks.map((each) => new StaticOutput(each, runner))];
runner.start();

offerDownload(runner.boxes);
fillWorkBar(python);
showProgress(book.exercises);
makeThemeAccessible();
