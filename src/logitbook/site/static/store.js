// A reader's work, in this browser. Each box has a key of its own, so two tabs cannot undo each
// other, and each key holds the site's path, so two books on one host cannot mix.
import { banner } from "./dom.js";

const FORMAT = 2; // version 1 is the same, but has no `edits`
const PREFIX = `logitbook:${new URL("../..", import.meta.url).pathname}:`;
const NOT_SAVED = "Your work is not being saved: this browser's storage is full or blocked. " +
  "Use “Save all my work”, at the top of the page, before you leave it.";
const listeners = [];
const refused = new Map(); // what the storage would not take, for as long as the page lasts
let askedToKeep = false;

// Cells of several chapters that once had one ID, with the ID that each has now.
export const ONCE_SHARED = { "22f16d5a": { 1: "imports-01", 4: "imports-04" } };

// Work by its present IDs. An edit that those chapters all showed goes on showing in each.
export function upToDate(work) {
  const idsOf = (id) => Object.hasOwn(ONCE_SHARED, id) ? Object.values(ONCE_SHARED[id]) : [id];
  return Object.fromEntries(Object.entries(work).flatMap(([id, record]) => idsOf(id).map((now) => [now, record])));
}

export function read(key) {
  if (refused.has(key)) return refused.get(key);
  let stored;
  try {
    stored = localStorage.getItem(PREFIX + key);
  } catch {
    banner(NOT_SAVED);
  }
  try {
    const { format, ...content } = JSON.parse(stored);
    return format <= FORMAT ? content : undefined;
  } catch {
    return undefined;
  }
}

// `original` is the book's text at the time, and `edits` stands for the edited cells above it
// when it `passed`.
export function asRecord(content) {
  if (typeof content?.text !== "string") return undefined;
  const { text, original, passed, edits } = content;
  return { text, original: String(original), passed: passed === true, edits: String(edits ?? "") };
}

export const load = (id) => asRecord(read(id));

export function save(key, content) {
  try {
    if (content) localStorage.setItem(PREFIX + key, JSON.stringify({ format: FORMAT, ...content }));
    else localStorage.removeItem(PREFIX + key);
    refused.delete(key);
  } catch {
    refused.set(key, content);
    banner(NOT_SAVED);
  }
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => {});
  askedToKeep = true;
  for (const listener of listeners) listener();
}

// Every record of the whole book, by ID.
export function everything() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    banner(NOT_SAVED);
  }
  const ids = [...keys.map((key) => key.slice(PREFIX.length)), ...refused.keys()].sort();
  return Object.fromEntries(ids.map((id) => [id, load(id)]).filter(([, record]) => record));
}

// `listener()` is called whenever the work may have changed. A page that was asleep, in the
// browser's history or behind another tab, has missed its storage events.
export function watch(listener) {
  listeners.push(listener);
  for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, listener);
}

// A short stand-in for a value, to tell whether it has changed.
export function fingerprint(value) {
  const text = JSON.stringify(value);
  let hash = 0;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 16777619);
  return `${text.length}.${hash >>> 0}`;
}

for (const old of Object.keys(ONCE_SHARED).filter(load)) {
  const moved = Object.entries(upToDate({ [old]: load(old) }));
  for (const [id, record] of moved) if (!load(id)) save(id, record);
  if (!refused.size) save(old, undefined);
}
