// Brings work in from a file. Nothing in this browser is replaced without asking.
import { button, element } from "./dom.js";
import { workInNotebook } from "./notebook_work.js";
import * as store from "./store.js";

export const WORK_FILE = { logitbook: "saved work", format: 1 };
const MAX_MEGABYTES = 50;

async function contentOf(file, boxes, python) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`It is larger than ${MAX_MEGABYTES} MB.`);
  const content = await new Response(file).json().catch(() => null);
  if (Array.isArray(content?.cells)) return workInNotebook(content, boxes, python);
  if (content?.logitbook !== WORK_FILE.logitbook || !content.work) {
    throw new Error("It is not a file of saved work or a notebook, or it is damaged.");
  }
  if (content.format > WORK_FILE.format) throw new Error("It comes from a later edition of the book.");
  return { work: store.upToDate(content.work), unsure: [], notes: [] };
}

function question({ id, label, here, there }) {
  const side = (words, text, value) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: id, value, checked: value === "here" }),
      ` ${words}`,
      element("pre", { tabIndex: 0 }, text),
    );
  const legend = element("legend", {}, label);
  return element("fieldset", {}, legend, side("Keep this browser's", here, "here"), side("Use the file's", there, "file"));
}

// The IDs for which the reader chose the file's text, or undefined if they cancelled.
function ask(differences) {
  const dialog = element("dialog", { className: "work-choices", ariaLabel: "Choose between two versions" });
  const form = element("form", {}, ...differences.map(question));
  const buttons = [button("Load", () => dialog.close("load")), " ", button("Cancel", () => dialog.close())];
  dialog.append(element("p", {}, "The file and this browser differ here. Which do you want?"), form, ...buttons);
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const chosen = [...new FormData(form)].filter(([, side]) => side === "file").map(([id]) => id);
      resolve(dialog.returnValue ? chosen : undefined);
      dialog.remove();
    };
  });
}

// Returns the file's records, and words on what happened.
export async function loadWork(file, python) {
  const boxes = await (await fetch(new URL("../boxes.json", import.meta.url), { cache: "no-cache" })).json();
  const { work, unsure, notes } = await contentOf(file, boxes, python);
  const records = Object.entries(work).map(([id, content]) => [id, store.asRecord(content)]);
  if (records.some(([, record]) => !record)) throw new Error("It is damaged.");

  const differences = records.flatMap(([id, { text: there }]) => {
    const here = store.load(id)?.text ?? (unsure.includes(id) ? boxes[id].original : there);
    return here === there ? [] : [{ id, label: boxes[id]?.label ?? id, here, there }];
  });
  const chosen = differences.length ? await ask(differences) : [];
  if (!chosen) return { words: "Nothing was loaded." };

  const kept = differences.map(({ id }) => id).filter((id) => !chosen.includes(id));
  const taken = records.filter(([id]) => !kept.includes(id));
  for (const [id, record] of taken) {
    const here = store.load(id); // another tab may have written it while the reader chose
    if (!here || chosen.includes(id) || (here.text === record.text && !here.passed)) store.save(id, record);
  }
  const count = `Loaded ${taken.length} of the ${records.length} answers and edits in ${file.name}.`;
  return { work: Object.fromEntries(records), words: [count, ...notes].join(" ") };
}
