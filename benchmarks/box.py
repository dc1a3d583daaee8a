"""A file of 100,000 × 20 in the website's box, beside the start of Python"""

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.fit import made_up
from benchmarks.shared import WINDOW, browser_and_site, table
from benchmarks.start import until_live

REPEATS = 3
# From the next change in the box, until it holds what `selector` finds.
WATCH = """(selector) => {
    const box = document.querySelector("[data-fit]");
    window.took = new Promise((done) => box.addEventListener("change", () => {
        const start = performance.now();
        const look = () => box.querySelector(selector) && done(performance.now() - start);
        new MutationObserver(look).observe(box, { childList: true, subtree: true });
    }, { once: true, capture: true }));
}"""


def files(folder: Path) -> dict[str, Path]:
    x, t = made_up(100_000)
    frame = pd.DataFrame(x).add_prefix("x").assign(outcome=t.astype(int))
    holes = np.random.default_rng(0).random(frame.shape) < 0.002
    forms: dict[str, tuple[Any, dict[str, str]]] = {
        "4 decimals": (frame.round(4), {}),
        "17 digits": (frame, {}),
        "4 decimals, with gaps in every column": (frame.round(4).mask(holes), {}),
        "4 decimals, with decimal commas": (frame.round(4), {"sep": ";", "decimal": ","}),
    }
    for name, (content, style) in forms.items():
        content.to_csv(folder / f"{name}.csv", index=False, **style)
    return {name: folder / f"{name}.csv" for name in forms}


def once(page: Any, site: str, file: Path) -> list[float]:
    start = until_live(page, f"{site}11-newton.html")
    page.evaluate(WATCH, "[name=outcome]")
    page.locator("[data-fit] [type=file]").set_input_files(file)
    reading = page.evaluate("took")
    page.evaluate(WATCH, "table")
    page.locator("[name=outcome]").select_option("outcome")
    return [start, reading, page.evaluate("took")]


def main() -> None:
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, browser_and_site() as (browser, site):
        for name, file in [*files(Path(folder)).items()] * REPEATS:
            with browser.new_page(viewport=WINDOW) as page:  # with a cache of its own
                page.wait_for_timeout(1500)  # the browser's own work on a new window ends
                times[name].append(once(page, site, file))
    rows = []
    for name, runs in times.items():
        start, reading, fitting = np.median(runs, axis=0)
        shown = [f"{ms:,.0f}" for ms in (start, reading, fitting)]
        rows.append([name, *shown, f"{(reading + fitting) / start:.2f}"])
    table(["File", "Python's start, ms", "reading, ms", "fitting, ms", "both ÷ the start"], rows)
