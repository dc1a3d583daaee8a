"""From Check to the verdict, on the website"""

import numpy as np

from benchmarks.shared import WINDOW, browser_and_site, spread, table
from benchmarks.start import until_live
from logitbook import exercises
from logitbook.authoring import notebooks
from logitbook.exercises import Predict
from tests import hosts

TIME_CHECK = """(box) => new Promise((done) => {
    const start = performance.now();
    const look = () => box.dataset.verdict && done([box.dataset.verdict, performance.now() - start]);
    new MutationObserver(look).observe(box, { attributes: true });
    box.querySelector(".box-bar button").click();
})"""


def main() -> None:
    starts, times = [], {}
    with browser_and_site() as (browser, site):
        for path in notebooks.paths():
            if not (number := notebooks.chapter_number(path)):
                continue
            with browser.new_page(viewport=WINDOW) as page:
                starts.append(until_live(page, f"{site}{path.stem}.html"))
                for exercise in [each for each in exercises.of_chapter(number) if each.marks]:
                    box = page.locator(f"[data-exercise={exercise.name}]")
                    if isinstance(exercise, Predict):
                        box.locator(f"[value={exercise.right}]").check()
                    else:
                        hosts.write(box, exercise.solution)
                    page.wait_for_timeout(500)
                    verdict, times[exercise.name] = box.evaluate(TIME_CHECK)
                    if verdict != "passed":
                        raise SystemExit(f"The solution of {exercise.name} got {verdict}.")
    start = float(np.median(starts))
    rows = [[f"all {len(times)}", spread(list(times.values())), ""]]
    for name in sorted(times, key=times.__getitem__, reverse=True)[:4]:
        rows.append([f"`{name}`", f"{times[name]:.0f}", f"{times[name] / start:.3f}"])
    table(["Exercise, on its first check", "ms", f"÷ Python's start ({start:,.0f} ms)"], rows)
