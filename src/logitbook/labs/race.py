"""Chapter 5's second lab: the perceptron and SGD on the same points, in the same order."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs import sgd
from logitbook.labs.engine import Axis, Frame, Lab, Line, Marks, Panel, Points, Sample, Slider, ring
from logitbook.labs.shared.plane_panels import (
    half_planes,
    plane,
    plane_panel,
    probabilities,
    ringed_if_wrong,
)
from logitbook.logistic import count_wrong
from logitbook.perceptron import train_perceptron
from logitbook.sgd import sgd_update
from logitbook.style import BLUE, INK, ORANGE

EPOCHS, ETA, DECAY = 50, 0.1, 0.9
PERCEPTRON = plane_panel(
    "perceptron",
    "Perceptron",
    "The perceptron's line after the chosen epoch, with its wrong points ringed.",
    key={"wrong": ring()},
)
LOGISTIC = plane_panel(
    "sgd",
    "Logistic SGD",
    "The logistic model's probabilities after the chosen epoch, with its wrong points ringed.",
    key={"contour of probability": Line(colour=INK, width=1)},
)
TALLY = Panel(
    "tally",
    "Wrong after each epoch",
    "How many points each algorithm has wrong at the end of each epoch, a line each.",
    Axis("epoch", 0, EPOCHS + 1),
    Axis("points wrong", -0.3, 100, "asinh", (0, 1, 3, 10, 30, 100)),
    key={"perceptron": Line(colour=ORANGE, width=1.3, dashed=True), "SGD": Line()},
)


@lru_cache(maxsize=4)
def points(flipped: int) -> Sample:
    return Sample(*plane(flipped), LOGISTIC)


@lru_cache(maxsize=4)
def perceptron_weights(flipped: int, seed: int, epochs: int) -> tuple[Array, int | None]:
    """The weights after each epoch, and the epoch in which it halted, if it did."""
    phi, t = points(flipped).phi, points(flipped).labels
    _, mistakes, halted = train_perceptron(phi, 2 * t - 1, epochs, np.random.RandomState(seed))
    last_of_epoch = {epoch: w for epoch, _, w in mistakes}
    weights = [last_of_epoch[min(epoch, len(last_of_epoch))] for epoch in range(1, epochs + 1)]
    return np.array(weights), len(last_of_epoch) + 1 if halted else None


def wrong_by_epoch(flipped: int, seed: int, rows: Array) -> list[list[int]]:
    """For the perceptron and for SGD, over the epochs of SGD's `rows`."""
    by_perceptron, _ = perceptron_weights(flipped, seed, len(rows) - 1)
    phi, t = points(flipped).phi, points(flipped).labels
    return [[count_wrong(w, phi, t) for w in weights] for weights in (by_perceptron, rows[1:, :3])]


def marks(flipped: int, seed: int, rows: Array, wrong: list[list[int]]) -> Marks:
    data, done = points(flipped), len(rows) - 1
    w = perceptron_weights(flipped, seed, done)[0][-1]
    numbers = np.arange(1, done + 1)
    return {
        "perceptron": [*half_planes(PERCEPTRON, w), *ringed_if_wrong(w, data)],
        "sgd": probabilities(rows[-1, :3], data),
        "tally": [
            Line(numbers, wrong[0], ORANGE, 1.3, dashed=True),
            Line(numbers, wrong[1]),
            Points(done, wrong[0][-1], ORANGE, "d"),
            Points(done, wrong[1][-1], BLUE),
        ],
    }


def frame(flipped: int, epochs: int, seed: int) -> Iterator[Frame]:
    def picture(rows: Array) -> Marks:
        return marks(flipped, seed, rows, wrong_by_epoch(flipped, seed, rows))

    run = sgd.run(points(flipped), ETA, DECAY, True, seed, "zero", 1, sgd_update)
    rows = yield from run.in_parts(epochs, picture, chunk=4, progress=sgd.PROGRESS)
    wrong = wrong_by_epoch(flipped, seed, rows)
    _, halted = perceptron_weights(flipped, seed, epochs)
    later = [counts[epochs // 2 :] for counts in wrong]
    ranges = [" to ".join(map(str, sorted({min(counts), max(counts)}))) for counts in later]
    note = (
        f"The perceptron halted in epoch {halted}." if halted else "The perceptron has not halted."
    )
    if epochs > 2:
        note += f" From epoch {epochs // 2 + 1} on it had {ranges[0]} wrong,"
        note += f" and SGD {ranges[1]}."
    readouts = {"perceptron": wrong[0][-1], "sgd": wrong[1][-1]}
    yield Frame(marks(flipped, seed, rows, wrong), readouts, note)


LAB = Lab(
    "race",
    "perceptron against SGD",
    controls=[
        Slider("flipped", "flipped labels", 0, 20, 0, whole=True),
        Slider("epochs", "epochs", 1, EPOCHS, EPOCHS, whole=True),
        Slider("seed", "shuffle seed", 0, 99, 0, whole=True),
    ],
    panels=[PERCEPTRON, LOGISTIC, TALLY],
    folded=["seed"],
    frame=frame,
    readouts={"perceptron": "perceptron wrong", "sgd": "SGD wrong"},
    presets={"One flipped": {"flipped": 1}, "Ten flipped": {"flipped": 10}},
    play="epochs",
)
