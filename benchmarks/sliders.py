"""From a control's change to the updated figure"""

import contextlib
import io
import math
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.shared import WINDOW, browser_and_site, ratio, spread, table
from logitbook import labs
from logitbook.labs.engine import Choice, Lab, Slider, TextBox
from logitbook.labs.engine.controls import Control
from logitbook.labs.engine.drawing import still
from tests import hosts

STOPWATCH = Path(__file__).with_name("stopwatch.js")
WARM_UP, FLAGSHIP_CHANGES, CHANGES, FAR_CHANGES = 3, 60, 20, 5
DESCENT = labs.get("descent")
ALPHA = next(control for control in DESCENT.controls if control.name == "alpha")
PEERS_SET_UP = """
import ipywidgets, matplotlib.pyplot as plt
from logitbook import labs
from logitbook.labs.engine.drawing import still
descent = labs.get("descent")
panels = descent.panels_at(descent.settings())
slider = ipywidgets.FloatLogSlider(2, min=-2, max=2, step=None)
"""
PEERS = {
    "interact": """%matplotlib inline
@ipywidgets.interact(alpha=slider)
def draw(alpha):
    display(still(panels, descent.at(alpha=alpha)))""",
    # The axes and contours are drawn once here, and only the marks are replaced.
    "ipympl": """%matplotlib widget
frame = descent.at()
with plt.ioff():
    figure = plt.figure(still(panels, type(frame)(dict.fromkeys(frame.marks, []))))
axes = [ax for ax in figure.axes if ax.get_title()]
fixed = {artist for ax in axes for artist in ax.get_children()}
def draw(_=None):
    frame = descent.at(alpha=slider.value)
    for ax, panel in zip(axes, panels):
        for artist in set(ax.get_children()) - fixed:
            artist.remove()
        for mark in frame.marks[panel.name]:
            mark.draw(ax)
    figure.canvas.draw_idle()
slider.observe(draw, "value")
draw()
ipywidgets.VBox([slider, figure.canvas])""",
}
Times = dict[str, list[float]]


def fresh_values(control: Control, count: int) -> list[Any]:
    """Drawn anew in each run. Only a control with few values ever repeats one."""
    if isinstance(control, TextBox):
        words = control.default.split()
        return [" ".join(random.choices(words, k=random.randint(50, 400))) for _ in range(count)]
    if not isinstance(control, Slider):
        return [(index % 2 == 0) != control.default for index in range(count)]
    if control.whole:
        others = [v for v in range(int(control.low), int(control.high) + 1) if v != control.default]
        return (random.sample(others, len(others)) * count)[:count]
    forth, back = (math.log, math.exp) if control.log else (float, float)
    places = [random.uniform(forth(control.low), forth(control.high)) for _ in range(9 * count)]
    digits = 3 if control.high <= 1 else 2  # no finer than a notebook's slider
    values = [float(f"{back(p):.4g}") if control.log else round(p, digits) for p in places]
    # A repeated value would change nothing, and the stopwatch would wait for ever.
    return [value for value in dict.fromkeys(values) if value != control.default][:count]


def costliest(lab: Lab, fixed: dict[str, Any]) -> Control:
    def cost(control: Control) -> float:
        seconds = []
        for value in fresh_values(control, 3):
            start = time.perf_counter()
            lab.at(**fixed, **{control.name: value})
            seconds.append(time.perf_counter() - start)
        return float(np.median(seconds))

    others = {*fixed, *lab.at(**fixed).idle, "landscape"}  # which draw nothing, or another panel
    free = [c for c in lab.controls if not isinstance(c, Choice) and c.name not in others]
    # Moving through a run's steps recomputes nothing, so it is never the costliest.
    return max([c for c in free if c.name != lab.play], key=cost)


def timed(root: Any, field: Any, values: list[Any], kind: str = "lab") -> Times:
    root.page.evaluate(STOPWATCH.read_text("utf-8") + "0")
    change = "(root, [field, value, kind]) => timeChange(root, field, value, kind)"
    runs = [root.evaluate(change, [field.element_handle(), value, kind]) for value in values]
    return {name: [run[name] for run in runs[WARM_UP:]] for name in runs[0]}


def on_site(browser: Any, site: str, lab: Lab, control: Control, count: int, **fixed: Any) -> Times:
    with browser.new_page(viewport=WINDOW) as page:
        page.goto(f"{site}{hosts.page_of(lab.name)}.html")
        root = hosts.unfold(hosts.live_lab(page, lab.name))
        for name, value in fixed.items():
            root.locator(f"input[name={name}]").fill(str(value))
        hosts.assert_readouts(root, lab.at(**hosts.start_of(lab.name) | fixed).readouts)
        field = root.locator(f"[name={control.name}]:not(output)")
        return timed(root, field, fresh_values(control, count + WARM_UP))


def in_jupyter(
    jupyter: Any, page: Any, lab: Lab, control: Control, count: int, **fixed: Any
) -> Times:
    root = hosts.unfold(jupyter.show_lab(page, lab.name, arguments=f"**{fixed}"))
    hosts.assert_readouts(root, lab.at(**fixed).readouts)
    widget = hosts.widget(root, list(lab.controls).index(control))
    field = widget.locator(".widget-readout, textarea, [type=checkbox]")
    return timed(root, field, fresh_values(control, count + WARM_UP))


def peer_in_jupyter(jupyter: Any, page: Any, kind: str) -> Times:
    jupyter.run(page, PEERS_SET_UP + PEERS[kind])
    root = page.locator(".jp-OutputArea").first
    root.locator("img" if kind == "interact" else "canvas").first.wait_for()
    page.wait_for_timeout(2000)
    values = fresh_values(ALPHA, FLAGSHIP_CHANGES + WARM_UP)
    return timed(root, root.locator(".widget-readout"), values, kind)


def by_matplotlib(lab: Lab, changes: list[dict[str, Any]]) -> list[float]:
    """In this process, so that the peer pays nothing for messages or for the browser."""
    milliseconds = []
    for change in changes:
        start = time.perf_counter()
        panels, frame = lab.panels_at(lab.settings(**change)), lab.at(**change)
        still(panels, frame).savefig(io.BytesIO(), format="png")
        milliseconds.append(1000 * (time.perf_counter() - start))
    return milliseconds


def flagship(browser: Any, site: str, jupyter: Any, page: Any) -> Iterator[list[str]]:
    ours = in_jupyter(jupyter, page, DESCENT, ALPHA, FLAGSHIP_CHANGES)
    peers = {kind: peer_in_jupyter(jupyter, page, kind) for kind in PEERS}
    jupyter.run(page, "%matplotlib inline")
    website = on_site(browser, site, DESCENT, ALPHA, FLAGSHIP_CHANGES)
    for name, times in {**peers, "JupyterLab": ours, "website": website}.items():
        ratios = [
            "" if name in peers else ratio(peers[peer][moment], times[moment])
            for peer, moment in [
                ("interact", "updated"),
                ("ipympl", "updated"),
                ("interact", "painted"),
            ]
        ]
        yield [name, spread(times["updated"]), *ratios[:2], spread(times["painted"]), ratios[2]]


def other_labs(browser: Any, site: str, jupyter: Any, page: Any) -> Iterator[list[str]]:
    for lab in [labs.get(name) for name in labs.names() if name != "descent"]:
        control = costliest(lab, {})
        count = FAR_CHANGES if lab.name == "starts" else CHANGES  # each takes seconds to finish
        peer = by_matplotlib(lab, [{control.name: v} for v in fresh_values(control, count)])
        ours = [
            in_jupyter(jupyter, page, lab, control, count)["updated"],
            on_site(browser, site, lab, control, count)["updated"],
        ]
        cells = [cell for times in ours for cell in (spread(times), ratio(peer, times))]
        yield [f"`{lab.name}`, `{control.name}`", spread(peer), *cells]


def far_ends(browser: Any, site: str, jupyter: Any, page: Any) -> Iterator[list[str]]:
    """With the longest run, or the highest degree. The other labs cost the same everywhere."""
    for lab in map(labs.get, labs.names()):
        longest = [c for c in lab.controls if c.name in (lab.play, "degree")]
        fixed = {c.name: int(c.high) for c in longest if isinstance(c, Slider)}
        if fixed or lab.name == "starts":
            control = costliest(lab, fixed)
            both = [
                in_jupyter(jupyter, page, lab, control, FAR_CHANGES, **fixed),
                on_site(browser, site, lab, control, FAR_CHANGES, **fixed),
            ]
            setting = "".join(f", `{name}` = {value:,}" for name, value in fixed.items())
            cells = [spread(times[moment]) for times in both for moment in ["updated", "finished"]]
            yield [f"`{lab.name}`{setting}", *cells]


@contextlib.contextmanager
def both_hosts() -> Iterator[tuple[Any, str, Any, Any]]:
    """A browser, the site's address, a Jupyter server and a page with its notebook."""
    with (
        browser_and_site() as (browser, site),
        tempfile.TemporaryDirectory() as folder,
        hosts.Jupyter(Path(folder)) as jupyter,
    ):
        page = browser.new_page(viewport=WINDOW)
        jupyter.open(page)
        yield browser, site, jupyter, page


def main() -> None:
    with both_hosts() as setting:
        headings = ["updated, ms", "× interact", "× ipympl", "painted, ms", "× interact"]
        table(["`descent`", *headings], flagship(*setting))
        headings = ["matplotlib, ms", "JupyterLab, ms", "×", "website, ms", "×"]
        table(["Lab, control", *headings], other_labs(*setting))
        headings = ["JupyterLab: first, ms", "finished", "website: first, ms", "finished"]
        table(["Far end", *headings], far_ends(*setting))
