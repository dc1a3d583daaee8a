// Hosts the page's Python. Each request is JSON for `Page.handle`, and gets one reply.
import { boot } from "./boot.js";

const START = `
import lazy_imports
from logitbook.site import browser, plots
lazy_imports.NAMES.add("logitbook")
plots.install()
browser.Page(progress).handle
`;
const here = new URL(".", import.meta.url).href;
const folder = new URL(`../${new URL(import.meta.url).searchParams.get("python")}/`, here).href;
const missing = (url, status) => new Error(`${url.split("/").pop()} did not load (${status})`);

async function download(url) {
  const response = await fetch(url).catch(() => ({ status: "no connection" }));
  if (!response.ok) throw missing(url, response.status);
  return new Uint8Array(await response.arrayBuffer());
}

const asked = new Set();

function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  // Only once for a file, so that a loop of failed downloads still runs out of time.
  const first = !asked.has(url) && asked.add(url);
  if (first) postMessage({ fetching: true });
  try {
    request.send();
  } catch {
    throw missing(url, "no connection");
  } finally {
    if (first) postMessage({ fetching: false });
  }
  if (request.status !== 200) throw missing(url, request.status);
  return new Uint8Array(request.response);
}

const fail = (problem) => postMessage({ failure: String(problem.message ?? problem).slice(-400) });
// Pyodide only logs these two failures, and then waits for ever.
console.warn = console.error = (problem) => {
  if (/wasm instantiation failed|installing the standard library/.test(problem)) fail(problem);
};
addEventListener("unhandledrejection", (event) => fail(event.reason));

try {
  const python = await boot({
    loadPyodide: async (options) => (await import(`${folder}pyodide.mjs`)).loadPyodide(options),
    folder,
    numpy: download(`${folder}numpy.zip`),
    logitbook: download(`${here}logitbook.zip`),
    readRuntime: (name) => downloadNow((name === "lazy-logitbook.zip" ? here : folder) + name),
    readData: (name) => downloadNow(here + name),
  });
  python.globals.set("progress", (share) => postMessage({ progress: share }));
  const handle = python.runPython(START);
  let kept;
  onmessage = ({ data }) => {
    try {
      if (typeof data === "string") return postMessage({ reply: handle(data) });
      if (kept && python.FS.analyzePath(kept).exists) python.FS.unlink(kept);
      python.FS.writeFile(kept = data.path, new Uint8Array(data.bytes));
    } catch (problem) {
      fail(problem);
    }
  };
  postMessage({ ready: true });
} catch (problem) {
  fail(problem);
}
