"""Chapter 11's lab: Newton's method against gradient descent, from one start."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import (
    Axis,
    Choice,
    Frame,
    Lab,
    Mark,
    Marks,
    Panel,
    Points,
    Run,
    Slider,
    count,
    error_scale,
    term,
    trail,
)
from logitbook.labs.shared import runs
from logitbook.labs.shared.curve_panels import MARKER, START
from logitbook.labs.shared.ground import Ground
from logitbook.labs.shared.weight_panels import DASHED_ORANGE, SOLID_BLUE, cross_entropies, data
from logitbook.logistic import cross_entropy, cross_entropy_gradient
from logitbook.losses import gradient_descent
from logitbook.newton import newton_fit, newton_step
from logitbook.style import BLUE, INK

Step = Callable[[Array, Array, Array], Array]
MOST_NEWTON_STEPS, FLOOR, DIVERGED = 30, 1e-12, 1e6
DATASET = Choice(
    "dataset", "data set", {"hours": "hours of study", "standardised": "hours, standardised"}
)
DESCENT_LINE = DASHED_ORANGE(dashed=False)
KEY: dict[str, Mark] = {"Newton": Points(colour=BLUE, edge=INK), "descent": DESCENT_LINE}
GAPS = Panel(
    "gaps",
    "How far above the lowest loss",
    "For each method, the loss minus the lowest possible loss, by step, on logarithmic axes.",
    Axis("step", -0.15, 2600, "asinh", (0, 1, 10, 100, 1000)),
    Axis("gap", FLOOR / 3, 1e3, "log", {FLOOR: "≤10⁻¹²", 1e-8: "10⁻⁸", 1e-4: "10⁻⁴", 1: "1"}),
    key=KEY,
    left_margin=66,
)


@cache
def ground(dataset: str) -> Ground:
    phi, t = data(dataset)
    return Ground(PANELS[dataset][0], partial(cross_entropies, phi[:, 0], t))


def draw_ground(dataset: str, ax: Any) -> None:
    ground(dataset).contours.draw(ax)


PANELS: dict[str, list[Panel]] = {
    dataset: [
        Panel(
            "surface",
            "The cross-entropy",
            "Contours of the loss over slope and bias, with both methods' paths from one start.",
            Axis("slope", -2.2, 5.2),
            Axis("bias", -8.3, 4.3),
            partial(draw_ground, dataset),
            error_scale((0.4, 0.41, 0.43, 0.46, 0.5, 0.6, 0.7, 1, 1.5, 2, 3, 5, 12), "loss"),
            key={"start (drag it)": START(), **KEY},
            drag=("slope0", "bias0"),
        ),
        GAPS,
    ]
    for dataset in DATASET.options
}


@cache
def lowest(dataset: str) -> float:
    return cross_entropy(newton_fit(*data(dataset)), *data(dataset))


def with_gaps(path: Array, dataset: str) -> Array:
    """Rows of (slope, bias, how far the loss is above the lowest)."""
    gaps = ground(dataset).height(*path.T) - lowest(dataset)
    return np.column_stack([path, np.maximum(gaps, FLOOR)])


@lru_cache(maxsize=4)
def descent(dataset: str, slope0: float, bias0: float, eta: float) -> Run:
    phi, t = data(dataset)
    gradient = partial(cross_entropy_gradient, phi=phi, t=t)

    def advance(rows: Array, steps: int) -> Array:
        return with_gaps(gradient_descent(gradient, rows[-1, :2], eta, steps)[1:], dataset)

    return Run(with_gaps(np.array([[slope0, bias0]]), dataset)[0], advance)


@lru_cache(maxsize=4)
def newton(dataset: str, slope0: float, bias0: float, step: Step) -> tuple[Array, str]:
    """The path, and how it ends."""
    phi, t = data(dataset)
    path = [np.array([slope0, bias0])]
    for done in range(MOST_NEWTON_STEPS):
        if cross_entropy(path[-1], phi, t) - lowest(dataset) < FLOOR:
            return np.array(path), f"reached the bottom in {count(done, 'step')}."
        try:
            w = np.asarray(step(path[-1].copy(), phi, t), dtype=float).reshape(2)
        except np.linalg.LinAlgError:
            w = np.full(2, np.inf)
        if not np.abs(w).max() < DIVERGED:
            return np.array(path), f"diverged at step {done + 1}: it has no usable next step."
        path.append(w)
    return np.array(path), f"had not settled after {MOST_NEWTON_STEPS} steps, and was stopped."


def marks(by_newton: Array, by_descent: Array) -> Marks:
    slope, bias, gap = by_newton.T
    return {
        "surface": [
            *trail(by_descent[:, 0], by_descent[:, 1], DESCENT_LINE.colour, DESCENT_LINE.width),
            MARKER(*by_descent[-1, :2], size=8),
            *trail(slope, bias, BLUE, 1.2),
            Points(slope, bias, BLUE, size=6.5, edge=INK),
            START(*by_descent[0, :2]),
        ],
        "gaps": [
            DESCENT_LINE.through(np.arange(len(by_descent)), by_descent[:, 2]),
            SOLID_BLUE(np.arange(len(gap)), gap),
            Points(np.arange(len(gap)), gap, BLUE, size=5.5),
        ],
    }


def describe_descent(rows: Array, surface: Panel) -> str:
    path, gaps = rows[:, :2], rows[:, 2]
    ending = "It has not reached the bottom."
    if gaps[-1] <= FLOOR:
        ending = f"It reached the bottom in {count(int(gaps.argmin()), 'step')}."
    sentences = [runs.course(path, gaps, "loss"), runs.off_the_map(path, surface), ending]
    return " ".join(filter(None, sentences))


def frame(
    slope0: float, bias0: float, eta: float, steps: int, dataset: str, algorithm: Step
) -> Iterator[Frame]:
    whole, ending = newton(dataset, slope0, bias0, algorithm)
    by_newton, surface = with_gaps(whole[: steps + 1], dataset), PANELS[dataset][0]
    picture = partial(marks, by_newton)
    by_descent = yield from descent(dataset, slope0, bias0, eta).in_parts(steps, picture, chunk=200)
    note = f"Newton's method {ending if len(by_newton) == len(whole) else 'has not finished.'}"
    note = f"{note} {runs.off_the_map(by_newton[:, :2], surface)}".strip()
    note += f"\nDescent: {describe_descent(by_descent, surface)}"
    gaps = {"newton": by_newton[-1, 2], "descent": by_descent[-1, 2]}
    readouts = {name: gap + lowest(dataset) for name, gap in gaps.items()}
    rule = f"Newton: w ← w − H⁻¹ × gradient.   Descent: w ← w − *{term(eta)}* × gradient"
    yield Frame(picture(by_descent), readouts, note, rule=rule)


LAB = Lab(
    "newton",
    "Newton against descent",
    controls=[
        Slider("slope0", "starting slope", -2, 5, 0),
        Slider("bias0", "starting bias", -8, 4, 0),
        Slider("eta", "η, descent's rate", 0.01, 20, 0.7, log=True),
        Slider("steps", "steps", 1, 2000, 30, log=True, whole=True),
        DATASET,
    ],
    panels=PANELS,
    scene="dataset",
    folded=["dataset"],
    frame=frame,
    readouts={"newton": "Newton's loss", "descent": "descent's loss"},
    presets={
        "Let descent finish": {"steps": 2000},
        "Standardised": {"dataset": "standardised", "eta": 8},
        "A bad start": {"dataset": "hours", "slope0": 2, "bias0": 0},
    },
    play="steps",
    algorithm=newton_step,
)
