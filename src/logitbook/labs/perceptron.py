"""Chapter 4's lab: the perceptron, one update at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import (
    Axis,
    Data,
    Frame,
    Lab,
    Line,
    Mark,
    Panel,
    Points,
    Run,
    Sample,
    Slider,
    Toggle,
    arrow,
    count,
    term,
)
from logitbook.labs.engine.data import MOST_POINTS
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.plane_panels import (
    boundary,
    half_planes,
    normal,
    plane,
    plane_panel,
    side,
)
from logitbook.logistic import count_wrong
from logitbook.perceptron import Mistakes, Update, perceptron_update, train_perceptron
from logitbook.style import BLUE, GREY, INK, ORANGE

CAP = 50  # epochs
THE_END = MOST_POINTS * CAP  # no run has more updates
CAPS = [4, CAP]  # the taught loop cannot be paused, so a short run gives the first picture
PLANE = plane_panel(
    "plane",
    "The line after this update",
    "The points, with the perceptron's line and its two sides shaded. An arrow points to "
    "the positive side. The point just missed is ringed, and the line before the update is dashed.",
    key={
        "missed point": Points(colour=None, size=9, edge=ORANGE, edge_width=2),
        "before": Line(colour=GREY, dashed=True),
        "after": Line(colour=INK),
    },
)
EPOCHS = Panel(
    "epochs",
    "Mistakes in each epoch",
    "The number of mistakes in each epoch of the whole run. The perceptron halts if it reaches 0.",
    Axis("epoch", 0, CAP + 1),
    Axis("mistakes", -0.3, 220, "asinh", (0, 1, 3, 10, 30, 100)),
    key={"this update's epoch": MARKER()},
)


@dataclass(frozen=True)
class Training:
    mistakes: Mistakes
    halted: bool


@lru_cache(maxsize=4)
def run(data: Sample, shuffle: bool, seed: int, update: Update) -> Run:
    phi, t = data.phi, data.labels

    def train(cap: int) -> Training:
        rng = np.random.RandomState(seed) if shuffle else None
        w, mistakes, halted = train_perceptron(phi, 2 * t - 1, cap, rng, update)
        if not np.isfinite(w).all():
            raise ValueError("The weights stopped being finite numbers.")
        return Training(mistakes, halted)

    return Run.over(CAPS, train)


def where_the_line_is(plane: Panel, w: Array) -> str:
    x, y = plane.grid(2)
    corners = w[0] * x + w[1] * y + w[2]
    if not w[:2].any():
        return " Both weights are 0, so there is no line."
    return " The line is outside the picture." if corners.min() * corners.max() > 0 else ""


def rule(before: Array, point: Array, label: float) -> str:
    weights, features = (", ".join(term(round(v, 2)) for v in row) for row in (before, point))
    return f"w ← w + t φ = ({weights}) *{'+' if label else '−'} ({features})*"


def picture(update: int, data: Sample, training: Training) -> Frame:
    plane, mistakes, halted = data.panel, training.mistakes, training.halted
    number = min(update, len(mistakes))
    epoch, row, w = mistakes[number - 1]
    before = mistakes[number - 2][2] if number > 1 else np.zeros(3)
    counts = np.bincount([mistake[0] for mistake in mistakes])[1:].tolist() + [0] * halted
    foot, direction = normal(plane, w)
    marks: list[Mark] = [
        *half_planes(plane, w),
        boundary(plane, before, colour=GREY, dashed=True),
        data.mark,
        arrow(plane, foot, foot + direction * side(plane) / 6),
        Points(
            data.inputs[row, 0], data.inputs[row, 1], None, size=14, edge=ORANGE, edge_width=2.5
        ),
    ]
    epochs = np.arange(1, len(counts) + 1)
    note = f"Update {number:,} of {len(mistakes):,}: a miss on row {row}, in epoch {epoch}. " + (
        f"Epoch {len(counts)} has no mistakes, so the run halts there."
        if halted
        else f"The run has not halted, and is cut off at the cap of {CAP} epochs."
    )
    tally: list[Mark] = [Line(epochs, counts, width=1), Points(epochs, counts, BLUE, size=5)]
    values = [*w, count_wrong(w, data.phi, data.labels), len(mistakes), len(data)]
    return Frame(
        {"plane": marks, "epochs": [*tally, MARKER(epoch, counts[epoch - 1])]},
        dict(zip(LAB.readouts, values, strict=True)),
        note + where_the_line_is(plane, w),
        end=len(mistakes),
        rule=rule(before, data.phi[row], data.labels[row]),
    )


def frame(
    update: int, flipped: int, shuffle: bool, seed: int, data: Sample, algorithm: Update
) -> Iterator[Frame]:
    trainings = yield from run(data, shuffle, seed, algorithm).in_parts(
        len(CAPS),
        lambda so_far: picture(update, data, so_far[-1]).marks,
        chunk=1,
        progress="only the first epochs are shown",
    )
    idle = (
        {} if shuffle else {"seed": "The seed has no effect until you tick “shuffle each epoch”."}
    )
    if update > (last := len(trainings[-1].mistakes)):
        idle["update"] = f"This run has {count(last, 'update')}, so a later one shows its end."
    yield replace(picture(update, data, trainings[-1]), idle=idle)


LAB = Lab(
    "perceptron",
    "the perceptron",
    controls=[
        Slider("update", "update", 1, THE_END, 3, log=True, whole=True),
        Slider("flipped", "flipped labels", 0, 20, 0, whole=True),
        Slider("seed", "shuffle seed", 0, 99, 0, whole=True),
        Toggle("shuffle", "shuffle each epoch"),
    ],
    panels=[PLANE, EPOCHS],
    data=Data("plane", plane, sources=["flipped"], columns=2),
    folded=["seed", "shuffle"],
    frame=frame,
    readouts={
        "w1": "w₁",
        "w2": "w₂",
        "bias": "bias",
        "wrong": "wrong now",
        "mistakes": "mistakes in all",
        "points": "points",
    },
    presets={
        "The end": {"update": THE_END},
        "Shuffled": {"update": THE_END, "shuffle": True},
        "Ten flipped": {"update": THE_END, "flipped": 10},
    },
    play="update",
    algorithm=perceptron_update,
)
