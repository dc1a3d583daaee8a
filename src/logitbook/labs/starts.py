"""Chapter 3's last lab: one descent from every start of a grid, all at once."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from logitbook import datasets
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
    Marks,
    Panel,
    Raster,
    Run,
    Slider,
    contour,
    term,
)
from logitbook.labs.shared.curve_panels import TEN_SCALE
from logitbook.style import INK

SIZE, COARSE_SIZE, BANDS, STEPS, SUCCESS = 201, 15, 67, 100, 0.05
SCALE = ColourScale(f"error after {STEPS} steps", TEN_SCALE.levels, (0, SUCCESS, 0.3, 0.6, 1))
error = partial(error_surface, *datasets.ten_points())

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
def coarse_map(alpha: float, beta: float, reach: str) -> Array:
    return final_errors(*PANELS[reach][0].grid(COARSE_SIZE), alpha, beta)


@lru_cache(maxsize=2)
def fine_map(alpha: float, beta: float, reach: str) -> Run:
    """A band of the map at a time, so that a moved slider never waits for the whole of it."""
    a, b = (np.split(grid, BANDS) for grid in PANELS[reach][0].grid(SIZE))
    return Run.over(range(BANDS), lambda band: final_errors(a[band], b[band], alpha, beta))


def sharpened(coarse: Array, bands: Array) -> Array:
    """The coarse map, with the fine one's bands so far laid over it."""
    if not len(bands):
        return coarse
    nearest = np.linspace(0, COARSE_SIZE - 1, SIZE).round().astype(int)
    fine = np.vstack(list(bands))
    return np.vstack([fine, coarse[nearest[len(fine) :]][:, nearest]])


def frame(alpha: float, beta: float, reach: str) -> Iterator[Frame]:
    def marks(bands: Array) -> Marks:
        errors = sharpened(coarse_map(alpha, beta, reach), bands)
        return {"map": [Raster(errors, SCALE), contour(PANELS[reach][0], errors, SUCCESS, 1.5)]}

    progress = "a rough map, with {done} of its {steps} bands sharpened"
    run = fine_map(alpha, beta, reach)
    errors = yield from run.in_parts(BANDS, marks, chunk=0, progress=progress)
    good = int(np.sum(errors < SUCCESS))
    note = f"{good:,} of {errors.size:,} starts have an error below {SUCCESS} after {STEPS} steps."
    rule = f"a ← a − *{term(alpha)}* × slope,   b ← b − *{term(beta)}* × slope"
    yield Frame(marks(errors), {"share": 100 * good / errors.size}, note, rule=rule)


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
