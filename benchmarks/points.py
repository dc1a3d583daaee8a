"""From the move of a dragged point to the updated figure"""

import json
import random
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

import numpy as np

from benchmarks.shared import WINDOW, ratio, spread, table
from benchmarks.sliders import CHANGES, WARM_UP, both_hosts, by_matplotlib, timed
from logitbook import labs
from logitbook.labs.engine import Lab
from logitbook.labs.engine.data import MOST_POINTS
from tests import hosts


def fresh_places(lab: Lab, count: int) -> list[list[float]]:
    """Drawn anew in each run, and never the same twice running."""
    panel = lab.sample(lab.settings()).panel
    across = random.sample(np.linspace(0.05, 0.95, 60).tolist(), count)
    return [[float(panel.x.at(x)), float(panel.y.at(random.uniform(0.1, 0.9)))] for x in across]


def full(lab: Lab) -> list[list[Any]]:
    """As many points as a lab holds, with labels that overlap."""
    inputs = np.random.uniform(-2.5, 2.5, (MOST_POINTS, lab.data.columns)).round(2)
    labels = inputs.sum(axis=1) + np.random.randn(MOST_POINTS) > 0
    return [inputs.squeeze().tolist(), labels.astype(int).tolist()]


def peer(lab: Lab, settings: dict[str, Any]) -> list[float]:
    inputs, labels = json.loads(lab.sample(lab.settings(**settings)).as_json)
    moved = [place if lab.data.columns > 1 else place[0] for place in fresh_places(lab, CHANGES)]
    return by_matplotlib(lab, [settings | {"data": ([to, *inputs[1:]], labels)} for to in moved])


def dragged(root: Any, lab: Lab, settings: dict[str, Any]) -> list[float]:
    hosts.assert_readouts(root, lab.at(**settings).readouts)
    root.scroll_into_view_if_needed()
    root.page.wait_for_timeout(500)
    first = [each[0] for each in lab.sample(lab.settings(**settings)).places]
    start, *places = (
        hosts.on_screen(root, lab, lab.data.panel, *place)
        for place in [first, *fresh_places(lab, CHANGES + WARM_UP)]
    )
    root.page.mouse.move(*start)
    root.page.mouse.down()
    pad = root.locator(f".lab-panels:not([hidden]) [data-panel={lab.data.panel}] .lab-pad")
    times = timed(root, pad, [list(place) for place in places])
    root.page.mouse.up()
    return times["updated"]


def cases() -> Iterator[tuple[str, Lab, dict[str, Any]]]:
    editable = [lab for lab in map(labs.get, labs.names()) if lab.data]
    yield from ((f"`{lab.name}`", lab, {}) for lab in editable)
    for name in ["surface", "descent"]:
        yield f"`{name}`, landscape", labs.get(name), {"landscape": True}
    for lab in editable:
        yield f"`{lab.name}`, {MOST_POINTS} points", lab, {"data": full(lab)}


def rows(browser: Any, site: str, jupyter: Any, page: Any) -> Iterator[list[str]]:
    for label, lab, settings in cases():
        theirs = peer(lab, settings)
        ours = [dragged(jupyter.show_lab(page, lab.name, arguments=f"**{settings}"), lab, settings)]
        texts = {name: json.dumps(value) for name, value in settings.items()}
        link = urlencode({"lab": lab.name, "v": 2, **texts, "lab-end": len(texts)})
        with browser.new_page(viewport=WINDOW) as tab:
            tab.goto(f"{site}{hosts.page_of(lab.name)}.html#{link}")
            ours.append(dragged(hosts.live_lab(tab, lab.name), lab, settings))
        cells = [cell for times in ours for cell in (spread(times), ratio(theirs, times))]
        yield [label, spread(theirs), *cells]


def main() -> None:
    with both_hosts() as setting:
        headings = ["matplotlib, ms", "JupyterLab, ms", "×", "website, ms", "×"]
        table(["Lab", *headings], rows(*setting))
