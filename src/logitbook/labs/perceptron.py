"""Chapter 4's lab: the perceptron, one update at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import Axis, Frame, Lab, Line, Mark, Panel, Points, Slider, Toggle, arrow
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

CAP, FIRST_LOOK = 50, 4  # epochs
Outcome = tuple[Array, Mistakes, bool]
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


@lru_cache(maxsize=4)
def runs(shuffle: bool, seed: int, flipped: int, update: Update) -> Any:
    """The run up to any cap, each one computed once."""
    phi, t = plane(flipped)

    @cache
    def up_to(cap: int) -> Outcome:
        rng = np.random.RandomState(seed) if shuffle else None
        outcome = train_perceptron(phi, 2 * t - 1, cap, rng, update)
        if not np.isfinite(outcome[0]).all():
            raise ValueError("The weights stopped being finite numbers.")
        return outcome

    return up_to


def picture(update: int, flipped: int, outcome: Outcome) -> Frame:
    phi, t = plane(flipped)
    _, mistakes, halted = outcome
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
    run = runs(shuffle, seed, flipped, algorithm)
    if not run.cache_info().currsize:
        early = picture(update, flipped, run(FIRST_LOOK))
        yield Frame(early.marks, note="Working…", partial=True)
    yield picture(update, flipped, run(CAP))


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
