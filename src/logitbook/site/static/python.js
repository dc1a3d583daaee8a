// The page's one Python: a worker that takes a request at a time, and that can be replaced.
// Static hosts cannot send the headers that interrupting Python needs, so stopping it ends it.

export const TIME_LIMIT = 15; // seconds, for anything that runs a reader's code

class Python extends EventTarget {
  state = "idle"; // then "loading", and "live" or "error"
  reason = "";
  #url;
  #worker;
  #queue = [];
  #current;
  #timer;
  #file; // the reader's, which each new worker is given
  #fileSent;

  constructor(runtime) {
    super();
    this.#url = new URL(`worker.js?python=${runtime}`, import.meta.url);
  }

  #become(state, reason = "") {
    Object.assign(this, { state, reason });
    this.dispatchEvent(new Event("change"));
  }

  wake() {
    if (this.state === "idle") this.start();
  }

  start() {
    this.#worker?.terminate();
    this.#fileSent = undefined;
    this.#become("loading");
    try {
      this.#worker = new Worker(this.#url, { type: "module" });
    } catch (problem) {
      return this.#fail(problem.message);
    }
    this.#worker.onerror = (event) => this.#fail(event.message ?? "its script did not load");
    this.#worker.onmessage = ({ data }) => {
      if (data.failure) return this.#fail(data.failure);
      if ("progress" in data) return this.dispatchEvent(new CustomEvent("progress", { detail: data.progress }));
      if ("fetching" in data) return data.fetching ? clearTimeout(this.#timer) : this.#startTimer();
      if (data.ready) this.#become("live");
      else this.#finish(JSON.parse(data.reply));
      this.#next();
    };
  }

  #fail(reason) {
    if (this.state === "live") return this.stop(`Python crashed (${reason}).`);
    this.#worker?.terminate();
    this.#become("error", `Python could not start: ${reason}`);
    for (const job of this.#queue.splice(0)) job.resolve({ error: this.reason, stopped: true });
  }

  #finish(reply) {
    clearTimeout(this.#timer);
    const job = this.#current;
    this.#current = undefined;
    job?.resolve(reply);
    // The memory that WebAssembly has taken is only given back when its worker ends.
    if (/MemoryError/.test(reply.error ?? reply.html ?? "") && !reply.stopped) this.start();
  }

  #next() {
    if (this.state !== "live" || this.#current || !this.#queue.length) return;
    const job = this.#current = this.#queue.shift();
    if (this.#fileSent !== this.#file) this.#worker.postMessage(this.#fileSent = this.#file);
    this.#worker.postMessage(JSON.stringify(job.request()));
    this.#startTimer();
  }

  // Again after a download, which is no fault of the reader's code.
  #startTimer() {
    const message = `Stopped after ${TIME_LIMIT} seconds. Is there a loop that never ends?`;
    if (this.#current?.limited) this.#timer = setTimeout(() => this.stop(message), TIME_LIMIT * 1000);
  }

  // Puts a file in Python's working folder, in place of the last. Returns its path.
  keepFile(name, bytes) {
    this.#file = { path: `/home/pyodide/${name}`, bytes };
    return this.#file.path;
  }

  // `request()` gives [method, arguments] when its turn comes, so that it is never out of date.
  ask(request, limited) {
    if (this.state === "idle" || this.state === "error") this.start();
    if (this.state === "error") return Promise.resolve({ error: this.reason, stopped: true });
    return new Promise((resolve) => {
      this.#queue.push({ request, limited, resolve });
      this.#next();
    });
  }

  stop(reason) {
    const reply = { error: `${reason} Python has restarted; your text is safe.`, stopped: true };
    for (const job of this.#queue.splice(0)) job.resolve({ ...reply, waited: true });
    this.#finish(reply);
    this.start();
  }
}

export const book = JSON.parse(document.getElementById("book-data").textContent);
export const python = new Python(book.python);
