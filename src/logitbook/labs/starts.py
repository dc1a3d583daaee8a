"""Chapter 3's last lab: one descent from every start of a grid, all at once."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import error_surface
from logitbook.descent import descend
from logitbook.labs.engine import (
    Axis,
    Choice,
    ColourScale,
    Frame,
    Lab,
    Line,
    Mark,
    Panel,
    Raster,
    Run,
    Slider,
    contour,
)
from logitbook.labs.shared.curve_panels import EXAMPLES, TEN_SCALE
from logitbook.style import INK

SIZE, COARSE_SIZE, STEPS, SUCCESS = 201, 15, 100, 0.05
SCALE = ColourScale(f"error after {STEPS} steps", TEN_SCALE.levels, (0, SUCCESS, 0.3, 0.6, 1))
error = partial(error_surface, *EXAMPLES["ten"].data)

PANELS = {
    str(reach): [
        Panel(
            "map",
            "How each start ends",
            "A map of starting points, coloured by the error that descent reaches from each. A "
            "line encloses the starts that succeed, which lie around the valley.",
            Axis("starting a", -reach, reach, ticks=(-reach, 0, reach)),
            Axis("starting b", -reach, reach, ticks=(-reach, 0, reach)),
            colour_bar=SCALE,
            key={f"error = {SUCCESS}: the edge of success": Line(colour=INK)},
        )
    ]
    for reach in (5, 10)
}


def final_errors(a: Array, b: Array, alpha: float, beta: float) -> Array:
    return error(*descend(error, a, b, alpha, beta, STEPS)[-1])


@lru_cache(maxsize=2)
def fine_map(alpha: float, beta: float, reach: str) -> Run:
    """A row of the map at a time, so that a moved slider never waits for the whole of it."""
    a, b = PANELS[reach][0].grid(SIZE)

    def advance(rows: Array, count: int) -> Array:
        band = slice(len(rows), len(rows) + count)
        return final_errors(a[band], b[band], alpha, beta)

    return Run(advance(np.empty(0), 1)[0], advance)


def picture(panel: Panel, errors: Array) -> dict[str, list[Mark]]:
    return {"map": [Raster(errors, SCALE), contour(panel, errors, SUCCESS, 1.5)]}


def frame(alpha: float, beta: float, reach: str) -> Iterator[Frame]:
    (panel,) = PANELS[reach]
    coarse = final_errors(*panel.grid(COARSE_SIZE), alpha, beta)
    yield Frame(picture(panel, coarse), note="A rough map: sharpening…", partial=True)
    nearest = np.linspace(0, COARSE_SIZE - 1, SIZE).round().astype(int)
    errors = coarse[nearest][:, nearest]
    for rows in fine_map(alpha, beta, reach).up_to(SIZE - 1, chunk=1):
        errors[: len(rows)] = rows
        if len(rows) < SIZE:
            note = f"A rough map: sharpening, {len(rows) / SIZE:.0%} done…"
            yield Frame(picture(panel, errors), note=note, partial=True)
    good = int(np.sum(errors < SUCCESS))
    note = f"{good:,} of {errors.size:,} starts have an error below {SUCCESS} after {STEPS} steps."
    yield Frame(picture(panel, errors), {"share": 100 * good / errors.size}, note)


LAB = Lab(
    "starts",
    "which starts succeed",
    controls=[
        Slider("alpha", "α, rate for a", 0.01, 100, 2, log=True),
        Slider("beta", "β, rate for b", 0.01, 100, 2, log=True),
        Choice("reach", "starts from", {"5": "−5 to 5", "10": "−10 to 10"}),
    ],
    panels=PANELS,
    scene="reach",
    frame=frame,
    readouts={"share": "starts that succeed (%)"},
    presets={
        "Wider": {"reach": "10"},
        "Timid": {"alpha": 0.2, "beta": 0.2},
        "Bold": {"alpha": 30, "beta": 30, "reach": "10"},
    },
)
