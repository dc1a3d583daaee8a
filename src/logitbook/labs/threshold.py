"""Chapter 9's lab: one model, every threshold, and what each would cost."""

from functools import cache
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.features import with_bias
from logitbook.labs.engine import Axis, Frame, Lab, Line, Mark, Panel, Slider, Text, count, term
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.roc_panel import DIAGONAL, roc_panel
from logitbook.logistic import sigmoid
from logitbook.measures import confusion, precision_recall, roc
from logitbook.newton import newton_fit
from logitbook.style import BLUE, GREEN, INK, PINK, PURPLE

THRESHOLDS = np.linspace(0, 1, 101)
AXIS_LIMIT = 20_000  # of the histogram's axis, which leaves room for the four counts


@cache
def predictions() -> tuple[Array, Array]:
    """(p, t) for the validation parts."""
    (X, t), (fresh, labels) = datasets.parts(), datasets.parts(seed=1)
    return sigmoid(with_bias(fresh) @ newton_fit(with_bias(X), t)), labels


@cache
def counts() -> Array:
    return np.array([confusion(*predictions(), threshold) for threshold in THRESHOLDS])


def draw_histograms(ax: Any) -> None:
    p, t = predictions()
    for label, way, colour in [(1, 1, PINK), (0, -1, GREEN)]:
        heights, edges = np.histogram(p[t == label], 20, (0, 1))
        ax.stairs(way * heights, edges, fill=True, color=colour, alpha=0.6)
    ax.axhline(0, color=INK, linewidth=0.8)


def draw_roc(ax: Any) -> None:
    DIAGONAL.draw(ax)
    ax.plot(*roc(*predictions()), color=BLUE)


RULE = Line(colour=PURPLE, width=1.5, dashed=True)
PANELS = [
    Panel(
        "piles",
        "Faulty above, sound below",
        "Histograms of the model's probability: faulty parts upwards, sound parts downwards. The "
        "threshold cuts them into misses, hits, correct rejections and false alarms.",
        Axis("probability of a fault", 0, 1, ticks=(0, 0.5, 1)),
        Axis(
            "parts",
            -AXIS_LIMIT,
            1000,
            "asinh",
            {-100: "100", -10: "10", 0: "0", 10: "10", 100: "100"},
        ),
        draw_histograms,
        key={"threshold": Line(colour=INK)},
    ),
    roc_panel(
        "The ROC curve",
        "Recall against the false-positive rate for every threshold, with the chosen one marked.",
        draw_roc,
    ),
    Panel(
        "cost",
        "The cost of each threshold",
        "The total cost against the threshold, with the chosen threshold marked, and a dashed "
        "line at the threshold that the two costs call for.",
        Axis("threshold", -0.02, 1.02, ticks=(0, 0.5, 1)),
        Axis("total cost", 5, 15_000, "log", (10, 100, 1000, 10_000)),
        key={"1 / (1 + cost of a miss)": RULE},
        left_margin=62,
    ),
]


def frame(threshold: float, miss: float) -> Frame:
    p, t = predictions()
    hits, false_alarms, misses, rejections = confusion(p, t, threshold)
    precision, recall = precision_recall(p, t, threshold)
    cost, advised = false_alarms + miss * misses, 1 / (1 + miss)
    marks: dict[str, list[Mark]] = {
        "piles": [
            Line([threshold, threshold], [-1000, 100], INK),
            Text(0.02, 350, count(misses, "miss", "misses"), align="left"),
            Text(1, 350, count(hits, "hit"), align="right"),
            Text(0.02, -5000, f"{rejections} cleared", align="left"),
            Text(1, -5000, count(false_alarms, "false alarm"), align="right"),
        ],
        "roc": [MARKER(false_alarms / (false_alarms + rejections), recall)],
        "cost": [
            RULE.through([advised, advised], [5, 15_000]),
            Line(THRESHOLDS, counts()[:, 1] + miss * counts()[:, 2]),
            MARKER(threshold, cost),
        ],
    }
    accuracy = (hits + rejections) / len(t)
    note = f"It flags {hits + false_alarms:,} of the {len(t):,} parts. "
    if not hits + false_alarms:
        note = "It flags nothing, so there is no precision. "
    note += f"These costs call for a threshold of {advised:.3g}."
    readouts = {"accuracy": accuracy, "precision": precision, "recall": recall, "cost": cost}
    rule = "cost = false alarms + cost of a miss × misses"
    rule += f" = {false_alarms} + *{term(miss)}* × {misses}"
    return Frame(marks, readouts, note, rule=rule)


LAB = Lab(
    "threshold",
    "choosing a threshold",
    controls=[
        Slider("threshold", "threshold", 0, 1, 0.5),
        Slider("miss", "cost of a miss", 0.1, 100, 9, log=True),
    ],
    panels=PANELS,
    frame=frame,
    readouts={name: name for name in ["accuracy", "precision", "recall", "cost"]},
    presets={
        "By the costs": {"threshold": 0.1, "miss": 9},
        "Flag nothing": {"threshold": 1},
        "Equal costs": {"miss": 1},
    },
)
