"""Chapter 8's lab: polynomial features, a penalty, and the loss on points held out."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache, partial

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.features import powers, standardise, with_bias
from logitbook.labs.engine import (
    PROBABILITY,
    Axis,
    Data,
    Frame,
    Lab,
    Marks,
    Panel,
    Points,
    Run,
    Sample,
    Slider,
    probability_map,
    term,
)
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.plane_panels import plane_panel
from logitbook.labs.shared.weight_panels import DASHED_ORANGE, SOLID_BLUE
from logitbook.logistic import cross_entropy, sigmoid
from logitbook.newton import newton_fit
from logitbook.style import ORANGE

DEGREES, GRID = range(1, 9), 61
ISLAND = np.array([0, 0, -1, 0, -1, 4])  # the true rule's weights, for the powers up to 2
CLEARLY = 0.05  # a difference between two losses that is worth a verdict
VALIDATION = datasets.island(1000, seed=99)
MAP = plane_panel(
    "map",
    "The model and its training points",
    "The training points over a map of the model's probability, with labelled contours.",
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


@lru_cache(maxsize=len(DEGREES))
def grid_powers(panel: Panel, degree: int) -> Array:
    return powers(np.column_stack([axis.ravel() for axis in panel.grid(GRID)]), degree)


@cache
def validation_powers(degree: int) -> Array:
    return powers(VALIDATION[0], degree)


@lru_cache(maxsize=16)
def model(data: Sample, degree: int, lam: float) -> tuple[Array, Array, list[float]]:
    """The weights, the training points' powers, and the training and validation losses."""
    reference = powers(data.inputs, degree)
    phi = with_bias(standardise(reference, reference))
    held_out = with_bias(standardise(validation_powers(degree), reference))
    w = newton_fit(phi, data.labels, lam)
    losses = [cross_entropy(w, phi, data.labels), cross_entropy(w, held_out, VALIDATION[1])]
    return w, reference, losses


@lru_cache(maxsize=4)
def losses(data: Sample, lam: float) -> Run:
    return Run.over(DEGREES, lambda degree: model(data, degree, lam)[2])


def true_loss(X: Array, t: Array) -> float:
    return cross_entropy(ISLAND, with_bias(powers(X, 2)), t)


def verdict(data: Sample, training: float, validation: float) -> str:
    """The yardstick is the rule that made the island."""
    if data.own:
        return "The validation points are still the island's, whatever you draw."
    on_training, on_validation = true_loss(data.inputs, data.labels), true_loss(*VALIDATION)
    if validation < on_validation + CLEARLY:
        return f"It does well: on fresh points it is within {CLEARLY} of the island's true rule."
    if training > max(on_training, on_validation) + CLEARLY:
        return "It underfits: even on its training points it does worse than the true rule."
    if training < on_training and validation > training + 2 * CLEARLY:
        return (
            "It overfits: it beats the true rule on its training points, and loses on fresh ones."
        )
    return "On fresh points it does worse than the island's true rule."


def frame(degree: int, lam: float, seed: int, data: Sample) -> Iterator[Frame]:
    if not data.has_both_classes:
        note = "The bias is not penalised, so it runs away: no best fit."
        yield Frame({"map": [data.mark], "loss": []}, dict.fromkeys(LAB.readouts, math.nan), note)
        return
    w, reference, (training, validation) = model(data, degree, lam)
    p = sigmoid(standardise(grid_powers(data.panel, degree), reference) @ w[:-1] + w[-1])
    raster, *contours = probability_map(data.panel, p.reshape(GRID, GRID))
    model_map = [raster, data.mark, *contours]
    chosen = [Points(degree, training, ORANGE), MARKER(degree, validation)]

    def marks(rows: Array) -> Marks:
        done = DEGREES[: len(rows)]
        lines = [DASHED_ORANGE(done, rows[:, 0]), SOLID_BLUE(done, rows[:, 1])]
        return {"map": model_map, "loss": [*lines, *chosen]}

    progress = "{done} of the {steps} degrees are fitted"
    rows = yield from losses(data, lam).in_parts(len(DEGREES), marks, chunk=2, progress=progress)
    note = verdict(data, training, validation)
    note += f" At this λ, the lowest validation loss of any degree is {rows[:, 1].min():.3f}."
    if not LOSS.y.holds(rows).all():
        note += " A line goes beyond the top of its panel."
    readouts = {"weights": len(w), "training": training, "validation": validation}
    rule = (
        f"loss = cross-entropy + λ/2 × sum of squared weights = {term(training)} + "
        f"*{term(lam)}*/2 × {term(w[:-1] @ w[:-1])}"
    )
    yield Frame(marks(rows), readouts, note, rule=rule)


LAB = Lab(
    "features",
    "features and overfitting",
    controls=[
        Slider("degree", "degree", 1, 8, 1, whole=True),
        Slider("lam", "λ, penalty", 1e-6, 1, 1e-6, log=True),
        Slider("seed", "training sample", 0, 20, 2, whole=True),
    ],
    panels=[MAP, LOSS],
    data=Data("map", partial(datasets.island, 100), sources=["seed"], columns=2),
    frame=frame,
    readouts={"weights": "weights", "training": "training loss", "validation": "validation loss"},
    presets={
        "Just right": {"degree": 2, "lam": 1e-6},
        "Overfit": {"degree": 8, "lam": 1e-6},
        "Calmer": {"degree": 8, "lam": 0.001},
        "Smothered": {"degree": 8, "lam": 1},
    },
)
