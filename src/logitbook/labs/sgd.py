"""Chapter 5's main lab: logistic regression by stochastic gradient descent."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import (
    PROBABILITY,
    Axis,
    Choice,
    Data,
    Frame,
    Lab,
    Line,
    Marks,
    Panel,
    Run,
    Sample,
    Slider,
    Toggle,
    ring,
    term,
)
from logitbook.labs.shared import runs
from logitbook.labs.shared.plane_panels import plane, plane_panel, probabilities
from logitbook.logistic import count_wrong, cross_entropy
from logitbook.sgd import Update, sgd_update, train_sgd
from logitbook.style import BLUE, ORANGE, PURPLE

WEIGHTS = {
    "w₁": Line(colour=BLUE),
    "w₂": Line(colour=ORANGE, dashed=True),
    "bias": Line(colour=PURPLE, width=1.3),
}
PROGRESS = "epoch {done} of {steps}"
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
EPOCH = Axis("epoch", 0, 250, "asinh", (0, 1, 10, 50, 200))
MAP = plane_panel(
    "map",
    "The probability map",
    "The points over a map of the model's probability, with labelled contours at 0.1, 0.5 "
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
    data: Sample,
    eta: float,
    decay: float,
    shuffle: bool,
    seed: int,
    start: str,
    batch: int,
    update: Update,
) -> Run:
    """Rows of (w1, w2, bias, loss)."""
    phi, t = data.phi, data.labels
    rng = np.random.RandomState(seed) if shuffle else None

    def advance(rows: Array, count: int) -> Array:
        rate, w = eta * decay ** (len(rows) - 1), rows[-1, :3].copy()
        history = train_sgd(phi, t, rate, decay, count, rng, w, batch, update)[1:]
        if not np.isfinite(history).all():
            raise ValueError("It diverged: the weights stopped being finite numbers.")
        return np.column_stack([history, [cross_entropy(w, phi, t) for w in history]])

    w = np.random.RandomState(seed).randn(3) if start == "random" else np.zeros(3)
    return Run(np.append(w, cross_entropy(w, phi, t)), advance)


def first_part(data: Sample, batch: int) -> int:
    """How many epochs cost about as much as drawing a picture."""
    return max(1, round(400 / (len(data) / batch + 5)))


def describe(rows: Array, eta: float, rate: float) -> str:
    sentences = [f"{runs.rises(rows[:, 3], 'loss', 'epoch').capitalize()}."]
    if rate < eta / 100:
        sentences.append("The rate has decayed to under a hundredth of the first.")
    move = np.abs(rows[-1, :3] - rows[-2, :3]).max()
    if move < 1e-6:
        sentences.append("In the last epoch no weight moved by even a millionth.")
    else:
        sentences.append(f"In the last epoch a weight moved by {term(move)}, and none by more.")
    if not (LOSS.y.holds(rows[:, 3]).all() and WEIGHT.y.holds(rows[:, :3]).all()):
        sentences.append("A line goes beyond the edge of its panel.")
    return " ".join(sentences)


def idle(epochs: int, batch: int, shuffle: bool, start: str, points: int) -> dict[str, str]:
    reasons = {}
    if epochs == 1:
        reasons["decay"] = "The decay has no effect until the second epoch."
    if batch > points:
        reasons["batch"] = "A larger batch has no effect: this one holds every point."
    if batch >= points:
        reasons["shuffle"] = "Shuffling has no effect when one batch holds every point."
    if start == "zero" and (not shuffle or batch >= points):
        reasons["seed"] = "The seed has no effect without a random start or shuffled batches."
    return reasons


def marks(data: Sample, rows: Array) -> Marks:
    numbers = np.arange(len(rows))
    return {
        "map": probabilities(rows[-1, :3], data),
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
    data: Sample,
    algorithm: Update,
) -> Iterator[Frame]:
    training = run(data, eta, decay, shuffle, seed, start, batch, algorithm)
    rows = yield from training.in_parts(
        epochs, partial(marks, data), first_part(data, batch), PROGRESS
    )
    w, loss, rate = rows[-1, :3], rows[-1, 3], eta * decay ** (epochs - 1)
    values = [*w, count_wrong(w, data.phi, data.labels), loss]
    yield Frame(
        marks(data, rows),
        dict(zip(LAB.readouts, values, strict=True)),
        describe(rows, eta, rate),
        rule=f"w ← w − η (p − t) φ.   In epoch {epochs}, η = *{term(eta)}* × *{term(decay)}*"
        f"{str(epochs - 1).translate(RAISED)} = {term(rate)}",
        idle=idle(epochs, batch, shuffle, start, len(data)),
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
    data=Data("map", plane, columns=2),
    folded=["batch", "start", "seed", "shuffle"],
    frame=frame,
    readouts={"w1": "w₁", "w2": "w₂", "bias": "bias", "wrong": "wrong", "loss": "loss"},
    presets={
        "One epoch": {"epochs": 1},
        "Stops too soon": {"eta": 0.01, "decay": 0.5},
        "No decay": {"decay": 1, "epochs": 200},
        "Bold": {"eta": 3},
        "Batch of 100": {"batch": 100},
    },
    play="epochs",
    algorithm=sgd_update,
)
