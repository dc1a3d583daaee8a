"""From opening a page to a live lab, with a cold cache"""

from typing import Any

from benchmarks.shared import WINDOW, browser_and_site, ratio, spread, table
from logitbook.runtime.downloads import downloads
from tests import hosts

REPEATS = 3
PAGES = ["intro", "03-descent", "05-sgd", "10-spam"]
STOCK = """async (wheel) => {
    const { loadPyodide } = await import("/node_modules/pyodide/pyodide.mjs");
    const python = await loadPyodide();
    await python.loadPackage(new URL(`/${wheel}`, location).href);
    python.runPython("import numpy");
    return performance.now();
}"""
UNTIL_LIVE = """() => new Promise((done, fail) => {
    const lab = document.querySelector("[data-lab]");
    const look = () => {
        if (lab.dataset.state === "live") done(performance.now());
        if (lab.dataset.state === "error") fail(new Error(lab.querySelector(".lab-status").textContent));
    };
    new MutationObserver(look).observe(lab, { attributes: true });
    lab.scrollIntoView({ behavior: "instant" });
    look();
})"""


def until_live(page: Any, address: str) -> float:
    """Milliseconds until the first lab, scrolled into view, has drawn a frame from Python."""
    page.goto(address, wait_until="domcontentloaded", timeout=0)
    return float(page.evaluate(UNTIL_LIVE))


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in ["stock", *PAGES]}
    with browser_and_site() as (browser, site), hosts.serving(downloads()) as stock:
        for _ in range(REPEATS):
            for name, results in times.items():
                with browser.new_page(viewport=WINDOW) as page:  # with a cache of its own
                    page.wait_for_timeout(1500)  # the browser's own work on a new window ends
                    if name == "stock":
                        page.goto(stock)
                        results.append(
                            page.evaluate(STOCK, next(downloads().glob("numpy-*.whl")).name)
                        )
                    else:
                        results.append(until_live(page, f"{site}{name}.html"))
    rows = [[name, spread(times[name]), ratio(times["stock"], times[name])] for name in PAGES]
    table(["Page", "ms", "×"], [["stock Pyodide with numpy", spread(times["stock"]), ""], *rows])
