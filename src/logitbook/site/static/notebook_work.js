// Reads a reader's work out of a notebook, as records for the store.
import { book } from "./python.js";
import * as store from "./store.js";

const sourceOf = (cell) => [cell.source].flat().join("");
const withoutStart = (text, start) => text.startsWith(start) ? text.slice(start.length) : text;

// Some editors renumber the cells, so an answer is also known by its check.
function boxOf(cell, boxes) {
  const id = Object.hasOwn(boxes, cell.id) ? cell.id : `answer-${sourceOf(cell).match(/^check\(["'](\w+)/m)?.[1]}`;
  return Object.hasOwn(boxes, id) ? id : undefined;
}

// `unsure` has the chapter's cells that may differ only because they are of another edition.
export async function workInNotebook(notebook, boxes, python) {
  const presentId = ({ id }) => store.ONCE_SHARED[id]?.[notebook.metadata?.logitbook?.chapter] ?? id;
  const code = notebook.cells.filter((cell) => cell.cell_type === "code").map((cell) => ({ ...cell, id: presentId(cell) }));
  const cells = new Map(code.map((cell) => [boxOf(cell, boxes), cell]));
  for (const cell of code) if (cells.has(cell.id)) cells.set(cell.id, cell);
  cells.delete(undefined);
  if (!cells.size) throw new Error("It has none of this book's cells or exercises.");

  const nameOf = (id) => id.match(/^answer-(.*)/)?.[1];
  const sources = [...cells].filter(([id]) => nameOf(id)).map(([id, cell]) => [nameOf(id), sourceOf(cell)]);
  const { texts, error } = await python.ask(() => ["read_answers", [Object.fromEntries(sources)]], true);
  if (error) throw new Error(error);

  const work = {}, unsure = [], unread = [];
  for (const [id, cell] of cells) {
    const { original, label, description } = boxes[id];
    const text = nameOf(id) ? texts[nameOf(id)] : withoutStart(sourceOf(cell), description).trimEnd();
    if (text === null) unread.push(label);
    if (text === null || text === original) continue;
    const website = cell.metadata?.logitbook?.website;
    const passed = website?.source === store.fingerprint(sourceOf(cell)) && website.verdict === book.correct;
    work[id] = { text, original, passed, edits: website?.edits };
    if (!nameOf(id) && !website) unsure.push(id);
  }
  const notes = ["Cells that have no box on the website, such as any that you added, stay in the notebook."];
  if (unread.length) notes.push(`These answers could not be read: ${unread.join("; ")}.`);
  return { work, unsure, notes };
}
