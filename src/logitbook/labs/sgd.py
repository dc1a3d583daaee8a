"""Chapter 5's main lab: logistic regression by stochastic gradient descent."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import (
    PROBABILITY,
    Axis,
    Choice,
    Frame,
    Lab,
    Line,
    Marks,
    Panel,
    Run,
    Slider,
    Toggle,
    ring,
)
from logitbook.labs.shared.plane_panels import plane, plane_panel, probabilities
from logitbook.logistic import count_wrong, cross_entropy
from logitbook.sgd import Update, sgd_update, train_sgd
from logitbook.style import BLUE, ORANGE, PURPLE

WEIGHTS = {
    "w₁": Line(colour=BLUE),
    "w₂": Line(colour=ORANGE, dashed=True),
    "bias": Line(colour=PURPLE, width=1),
}
PROGRESS = "epoch {done} of {steps}"
EPOCH = Axis("epoch", 0, 250, "asinh", (0, 1, 10, 50, 200))
MAP = plane_panel(
    "map",
    "The probability map",
    "The hundred points over a map of the model's probability, with labelled contours at 0.1, 0.5 "
    "and 0.9. Points on the wrong side of 0.5 are ringed.",
    colour_bar=PROBABILITY,
    key={"wrong": ring()},
)
LOSS = Panel(
    "loss",
    "The loss by epoch",
    "The cross-entropy after each epoch, on logarithmic axes.",
    EPOCH,
    Axis("loss", 0.001, 5, "log", (0.001, 0.01, 0.1, 1)),
    left_margin=58,
)
WEIGHT = Panel(
    "weights",
    "The weights by epoch",
    "The two weights and the bias after each epoch, a line each.",
    EPOCH,
    Axis("weight", -30, 100, "asinh", (-10, -1, 0, 1, 10, 100)),
    key=WEIGHTS,
)


@lru_cache(maxsize=4)
def run(
    eta: float,
    decay: float,
    shuffle: bool,
    seed: int,
    start: str,
    batch: int,
    flipped: int,
    update: Update,
) -> Run:
    """Rows of (w1, w2, bias, loss)."""
    phi, t = plane(flipped)
    rng = np.random.RandomState(seed) if shuffle else None

    def advance(rows: Array, count: int) -> Array:
        rate, w = eta * decay ** (len(rows) - 1), rows[-1, :3].copy()
        history = train_sgd(phi, t, rate, decay, count, rng, w, batch, update)[1:]
        if not np.isfinite(history).all():
            raise ValueError("It diverged: the weights stopped being finite numbers.")
        return np.column_stack([history, [cross_entropy(w, phi, t) for w in history]])

    w = np.random.RandomState(seed).randn(3) if start == "random" else np.zeros(3)
    return Run(np.append(w, cross_entropy(w, phi, t)), advance)


def describe(rows: Array, eta: float, decay: float) -> str:
    epochs = len(rows) - 1
    rate = eta * decay ** (epochs - 1)
    sentences = [f"The last epoch's rate was {rate:.2g}."]
    if rate < eta / 100 and np.abs(rows[-1] - rows[-2]).max() < 0.01:
        sentences.append("It has decayed so far that the weights have all but stopped.")
    else:
        sentences.append("The weights are still moving.")
    if rises := np.count_nonzero(np.diff(rows[:, 3]) > 1e-9):
        sentences.append(f"The loss rose in {rises} of the {epochs} epochs.")
    if not (LOSS.y.holds(rows[:, 3]).all() and WEIGHT.y.holds(rows[:, :3]).all()):
        sentences.append("A line goes beyond the edge of its panel.")
    return " ".join(sentences)


def marks(rows: Array) -> Marks:
    numbers = np.arange(len(rows))
    return {
        "map": probabilities(MAP, rows[-1, :3], *plane(0)),
        "loss": [Line(numbers, rows[:, 3])],
        "weights": [line.through(numbers, rows[:, k]) for k, line in enumerate(WEIGHTS.values())],
    }


def frame(
    eta: float,
    decay: float,
    epochs: int,
    batch: int,
    shuffle: bool,
    seed: int,
    start: str,
    algorithm: Update,
) -> Iterator[Frame]:
    training = run(eta, decay, shuffle, seed, start, batch, 0, algorithm)
    rows = yield from training.in_parts(epochs, marks, chunk=5, progress=PROGRESS)
    w, loss = rows[-1, :3], rows[-1, 3]
    values = [*w, count_wrong(w, *plane(0)), loss]
    yield Frame(
        marks(rows), dict(zip(LAB.readouts, values, strict=True)), describe(rows, eta, decay)
    )


LAB = Lab(
    "sgd",
    "logistic regression by SGD",
    controls=[
        Slider("eta", "η, first rate", 0.001, 10, 0.1, log=True),
        Slider("decay", "decay", 0.5, 1, 0.9),
        Slider("epochs", "epochs", 1, 200, 50, whole=True),
        Slider("batch", "batch size", 1, 100, 1, whole=True),
        Choice("start", "start from", {"zero": "zero", "random": "random weights"}),
        Slider("seed", "seed", 0, 99, 0, whole=True),
        Toggle("shuffle", "shuffle each epoch"),
    ],
    panels=[MAP, LOSS, WEIGHT],
    frame=frame,
    readouts={"w1": "w₁", "w2": "w₂", "bias": "bias", "wrong": "wrong", "loss": "loss"},
    presets={
        "One epoch": {"epochs": 1},
        "Stops too soon": {"eta": 0.01, "decay": 0.5},
        "No decay": {"decay": 1, "epochs": 200},
        "Bold": {"eta": 3},
        "Whole batch": {"batch": 100},
    },
    play="epochs",
    algorithm=sgd_update,
)
