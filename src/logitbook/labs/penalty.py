"""Chapter 7's lab: an L2 penalty, on ten points whose labels can be flipped."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import (
    Axis,
    Frame,
    Lab,
    Line,
    Marks,
    Panel,
    Run,
    Slider,
    Toggle,
    class_points,
    ring,
    term,
)
from logitbook.labs.shared.curve_panels import MARKER, labels_panel
from logitbook.labs.shared.weight_panels import cross_entropies, data, model_line
from logitbook.logistic import cross_entropy
from logitbook.newton import newton_fit
from logitbook.style import INK, ORANGE

PHI, LABELS = data("ten")
X = PHI[:, 0]
FLIPS = [f"flip{number}" for number in range(1, 11)]
STRENGTHS = np.geomspace(1, 1e-5, 16)
SLOPE = Axis("slope", -30, 30, "asinh", (-20, -5, -1, 0, 1, 5, 20))
PARTS = {
    "cross-entropy": Line(colour=INK, width=1),
    "penalty": Line(colour=ORANGE, width=1.5, dashed=True),
    "their sum": Line(),
}
FIT = labels_panel(
    Axis("x", -2.4, 2.4),
    "p",
    "The ten points, with flipped labels ringed, and the curve with the least penalised loss.",
    key={"flipped (click a point)": ring()},
    toggles=dict(zip(FLIPS, X.tolist(), strict=True)),
)
ALONG_SLOPE = Panel(
    "tug",
    "The loss along the slope",
    "The cross-entropy, the penalty and their sum against the slope, with the bias held at its "
    "best value. The lowest point of the sum is marked.",
    SLOPE,
    Axis("loss", -0.03, 1.5),
    key=PARTS,
)
BY_PENALTY = Panel(
    "trail",
    "The best slope for each λ",
    "The fitted slope against λ, which is on a logarithmic axis. The chosen λ is marked.",
    Axis("λ", 7e-6, 1.4, "log", {1e-5: "10⁻⁵", 1e-3: "0.001", 0.1: "0.1", 1: "1"}),
    SLOPE,
)


@lru_cache(maxsize=4)
def best_slopes(labels: tuple[float, ...]) -> Run:
    """The best slope for each of STRENGTHS."""
    return Run.over(STRENGTHS, lambda lam: newton_fit(PHI, np.array(labels), lam)[0])


def describe(t: Array) -> str:
    if np.count_nonzero(np.diff(t)) == 1:
        return "The classes are separable: as λ shrinks, the slope grows without limit."
    slope = round(newton_fit(PHI, t)[0], 2) + 0.0
    return f"The classes overlap: with no penalty at all, the slope would stop at {slope:.2f}."


def frame(lam: float, **flips: bool) -> Iterator[Frame]:
    flipped = np.array([flips[name] for name in FLIPS])
    t = np.where(flipped, 1 - LABELS, LABELS)
    points = [*class_points(X, t, t, 8.5), ring(X[flipped], t[flipped], 14)]
    if not np.ptp(t):
        note = "Every label is the same. The bias is not penalised, so it runs away: no best fit."
        idle = {"lam": "λ has no effect while there is no fit."}
        yield Frame(
            {"fit": points, "tug": [], "trail": []},
            dict.fromkeys(LAB.readouts, math.nan),
            note,
            idle=idle,
        )
        return
    w = newton_fit(PHI, t, lam)
    loss = cross_entropy(w, PHI, t)
    slopes = np.sinh(np.linspace(-4.1, 4.1, 83))
    losses = cross_entropies(X, t, slopes, w[1])
    heights = [losses, lam / 2 * slopes**2, losses + lam / 2 * slopes**2]
    lines = [line.through(slopes, y) for line, y in zip(PARTS.values(), heights, strict=True)]

    def marks(best: Array) -> Marks:
        return {
            "fit": [model_line(FIT.x, w), *points],
            "tug": [*lines, MARKER(w[0], loss + lam / 2 * w[0] ** 2)],
            "trail": [Line(STRENGTHS[: len(best)], best), MARKER(lam, w[0])],
        }

    progress = "{done} of {steps} values of λ are fitted"
    run = best_slopes(tuple(t))
    best = yield from run.in_parts(len(STRENGTHS), marks, chunk=3, progress=progress)
    readouts = {"slope": w[0], "bias": round(w[1], 9), "loss": loss}
    rule = (
        f"loss = cross-entropy + λ/2 × slope² = {term(loss)} + *{term(lam)}*/2 × {term(w[0] ** 2)}"
    )
    yield Frame(marks(best), readouts, describe(t), rule=rule)


LAB = Lab(
    "penalty",
    "the penalty",
    controls=[
        Slider("lam", "λ, penalty", 1e-5, 1, 0.01, log=True),
        *(Toggle(name, f"flip {number}") for number, name in enumerate(FLIPS, 1)),
    ],
    panels=[FIT, ALONG_SLOPE, BY_PENALTY],
    folded=FLIPS,
    frame=frame,
    readouts={"slope": "slope", "bias": "bias", "loss": "cross-entropy"},
    presets={
        "Almost none": {"lam": 1e-5},
        "Heavy": {"lam": 1},
        "Flip a middle point": {"lam": 1e-5, "flip4": False, "flip5": True},
        "Flip its neighbour": {"lam": 1e-5, "flip4": True, "flip5": False},
    },
)
