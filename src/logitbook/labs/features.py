"""Chapter 8's lab: polynomial features, a penalty, and the loss on points held out."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.features import powers, standardise, with_bias
from logitbook.labs.engine import (
    PROBABILITY,
    Axis,
    Frame,
    Lab,
    Marks,
    Panel,
    Points,
    Run,
    Slider,
    probability_map,
)
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.plane_panels import plane_panel, points
from logitbook.labs.shared.weight_panels import DASHED_ORANGE, SOLID_BLUE
from logitbook.logistic import cross_entropy, sigmoid
from logitbook.newton import newton_fit
from logitbook.style import ORANGE

DEGREES, GRID = range(1, 9), 61
VALIDATION = datasets.island(1000, seed=99)
MAP = plane_panel(
    "map",
    "The model and its training points",
    "The hundred training points over a map of the model's probability, with labelled contours.",
    colour_bar=PROBABILITY,
)
LOSS = Panel(
    "loss",
    "The loss at each degree",
    "The cross-entropy on the training points and on the validation points, against the degree, "
    "for this penalty. The chosen degree is marked.",
    Axis("degree", 0.6, 8.4, ticks=DEGREES),
    Axis("loss", 0, 6, "asinh", (0, 0.3, 0.7, 1.5, 3, 6)),
    key={"training": DASHED_ORANGE(), "validation": SOLID_BLUE()},
)


@cache
def fixed_powers(degree: int) -> tuple[Array, Array]:
    """Of the map's grid and of the validation points."""
    grid = np.column_stack([axis.ravel() for axis in MAP.grid(GRID)])
    return powers(grid, degree), powers(VALIDATION[0], degree)


@lru_cache(maxsize=16)
def model(degree: int, lam: float, seed: int) -> tuple[Array, Array, list[float]]:
    """The weights, the training points' powers, and the training and validation losses."""
    X, t = datasets.island(100, seed)
    reference = powers(X, degree)
    phi = with_bias(standardise(reference, reference))
    held_out = with_bias(standardise(fixed_powers(degree)[1], reference))
    w = newton_fit(phi, t, lam)
    return w, reference, [cross_entropy(w, phi, t), cross_entropy(w, held_out, VALIDATION[1])]


@lru_cache(maxsize=4)
def losses(lam: float, seed: int) -> Run:
    return Run.over(DEGREES, lambda degree: model(degree, lam, seed)[2])


def describe(training: float, validation: float, lowest: float) -> str:
    if validation > 0.38 and validation > training + 0.15:
        verdict = "It overfits: it does far better on the points that it has seen."
    elif training > 0.36 and validation > 0.38:
        verdict = "It underfits: it does poorly even on the points that it has seen."
    else:
        verdict = "It does well on points that it has not seen."
    return f"{verdict} At this λ, the lowest validation loss of any degree is {lowest:.3f}."


def frame(degree: int, lam: float, seed: int) -> Iterator[Frame]:
    w, reference, (training, validation) = model(degree, lam, seed)
    p = sigmoid(standardise(fixed_powers(degree)[0], reference) @ w[:-1] + w[-1])
    raster, *contours = probability_map(MAP, p.reshape(GRID, GRID))
    model_map = [raster, *points(*datasets.island(100, seed)), *contours]
    chosen = [Points(degree, training, ORANGE), MARKER(degree, validation)]

    def marks(rows: Array) -> Marks:
        done = DEGREES[: len(rows)]
        lines = [DASHED_ORANGE(done, rows[:, 0]), SOLID_BLUE(done, rows[:, 1])]
        return {"map": model_map, "loss": [*lines, *chosen]}

    progress = "{done} of the {steps} degrees are fitted"
    rows = yield from losses(lam, seed).in_parts(len(DEGREES), marks, chunk=2, progress=progress)
    note = describe(training, validation, rows[:, 1].min())
    if not LOSS.y.holds(rows).all():
        note += " A line goes beyond the top of its panel."
    readouts = {"weights": len(w), "training": training, "validation": validation}
    yield Frame(marks(rows), readouts, note)


LAB = Lab(
    "features",
    "features and overfitting",
    controls=[
        Slider("degree", "degree", 1, 8, 1, whole=True),
        Slider("lam", "λ, penalty", 1e-6, 1, 1e-6, log=True),
        Slider("seed", "training sample", 0, 20, 2, whole=True),
    ],
    panels=[MAP, LOSS],
    frame=frame,
    readouts={"weights": "weights", "training": "training loss", "validation": "validation loss"},
    presets={
        "Just right": {"degree": 2},
        "Overfit": {"degree": 8},
        "Tamed": {"degree": 8, "lam": 0.01},
        "Smothered": {"degree": 8, "lam": 1},
    },
)
