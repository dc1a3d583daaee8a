"""Chapter 4's lab: the perceptron, one update at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from logitbook.labs.engine import (
    Axis,
    Frame,
    Lab,
    Line,
    Mark,
    Panel,
    Points,
    Run,
    Slider,
    Toggle,
    arrow,
)
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.plane_panels import (
    boundary,
    half_planes,
    normal,
    plane,
    plane_panel,
    points,
)
from logitbook.logistic import count_wrong
from logitbook.perceptron import Mistakes, Update, perceptron_update, train_perceptron
from logitbook.style import BLUE, GREY, INK, ORANGE

CAP = 50  # epochs
CAPS = [4, CAP]  # the taught loop cannot be paused, so a short run gives the first picture
PLANE = plane_panel(
    "plane",
    "The line after this update",
    "The hundred points, with the perceptron's line and its two sides shaded. An arrow points to "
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
    Axis("mistakes", -0.3, 100, "asinh", (0, 1, 3, 10, 30, 100)),
    key={"this update's epoch": MARKER()},
)


@dataclass(frozen=True)
class Training:
    mistakes: Mistakes
    halted: bool


@lru_cache(maxsize=4)
def run(shuffle: bool, seed: int, flipped: int, update: Update) -> Run:
    phi, t = plane(flipped)

    def train(cap: int) -> Training:
        rng = np.random.RandomState(seed) if shuffle else None
        w, mistakes, halted = train_perceptron(phi, 2 * t - 1, cap, rng, update)
        if not np.isfinite(w).all():
            raise ValueError("The weights stopped being finite numbers.")
        return Training(mistakes, halted)

    return Run.over(CAPS, train)


def picture(update: int, flipped: int, training: Training) -> Frame:
    phi, t = plane(flipped)
    mistakes, halted = training.mistakes, training.halted
    number = min(update, len(mistakes))
    epoch, row, w = mistakes[number - 1]
    before = mistakes[number - 2][2] if number > 1 else np.zeros(3)
    counts = np.bincount([mistake[0] for mistake in mistakes])[1:].tolist() + [0] * halted
    foot, direction = normal(w)
    marks: list[Mark] = [
        *half_planes(w),
        boundary(before, colour=GREY, dashed=True),
        *points(phi, t),
        arrow(PLANE, foot, foot + direction),
        Points(phi[row, 0], phi[row, 1], None, size=14, edge=ORANGE, edge_width=2.5),
    ]
    epochs = np.arange(1, len(counts) + 1)
    note = f"Update {number:,} of {len(mistakes):,}: a miss on row {row}, in epoch {epoch}. " + (
        f"Epoch {len(counts)} has no mistakes, so the run halts there."
        if halted
        else f"The run has not halted, and is cut off at the cap of {CAP} epochs."
    )
    if not PLANE.holds(*foot):
        note += " The line is at the edge of the picture, or beyond it."
    tally: list[Mark] = [Line(epochs, counts, width=1), Points(epochs, counts, BLUE, size=5)]
    return Frame(
        {"plane": marks, "epochs": [*tally, MARKER(epoch, counts[epoch - 1])]},
        dict(zip(LAB.readouts, [*w, count_wrong(w, phi, t), len(mistakes)], strict=True)),
        note,
        end=len(mistakes),
    )


def frame(
    update: int, flipped: int, shuffle: bool, seed: int, algorithm: Update
) -> Iterator[Frame]:
    trainings = yield from run(shuffle, seed, flipped, algorithm).in_parts(
        len(CAPS),
        lambda so_far: picture(update, flipped, so_far[-1]).marks,
        chunk=1,
        progress="only the first epochs are shown",
    )
    yield picture(update, flipped, trainings[-1])


LAB = Lab(
    "perceptron",
    "the perceptron",
    controls=[
        Slider("update", "update", 1, 100 * CAP, 3, log=True, whole=True),
        Slider("flipped", "flipped labels", 0, 20, 0, whole=True),
        Slider("seed", "shuffle seed", 0, 99, 0, whole=True),
        Toggle("shuffle", "shuffle each epoch"),
    ],
    panels=[PLANE, EPOCHS],
    frame=frame,
    readouts={
        "w1": "w₁",
        "w2": "w₂",
        "bias": "bias",
        "wrong": "wrong now",
        "mistakes": "mistakes in all",
    },
    presets={
        "The end": {"update": 100 * CAP},
        "Shuffled": {"update": 100 * CAP, "shuffle": True},
        "Ten flipped": {"update": 100 * CAP, "flipped": 10},
    },
    play="update",
    algorithm=perceptron_update,
)
