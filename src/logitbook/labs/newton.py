"""Chapter 11's lab: Newton's method against gradient descent, from one start."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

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
    error_scale,
    swings,
)
from logitbook.labs.shared.curve_panels import MARKER, START
from logitbook.labs.shared.weight_panels import (
    DASHED_ORANGE,
    SOLID_BLUE,
    cross_entropies,
    data,
    loss_panel,
    off_the_map,
)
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
PANELS = {
    dataset: [
        loss_panel(
            "surface",
            "The cross-entropy",
            "Contours of the loss over slope and bias, with both methods' paths from one start.",
            (Axis("slope", -2.2, 5.2), Axis("bias", -8.3, 4.3)),
            partial(cross_entropies, phi=data(dataset)[0], t=data(dataset)[1]),
            error_scale((0.4, 0.41, 0.43, 0.46, 0.5, 0.6, 0.7, 1, 1.5, 2, 3, 5, 12), "loss"),
            key={"start (drag it)": START(), **KEY},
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
    gaps = cross_entropies(path, *data(dataset)) - lowest(dataset)
    return np.column_stack([path, np.maximum(gaps, FLOOR)])


@lru_cache(maxsize=4)
def descent(dataset: str, slope0: float, bias0: float, eta: float) -> Run:
    phi, t = data(dataset)
    gradient = partial(cross_entropy_gradient, phi=phi, t=t)

    def advance(rows: Array, count: int) -> Array:
        return with_gaps(gradient_descent(gradient, rows[-1, :2], eta, count)[1:], dataset)

    return Run(with_gaps(np.array([[slope0, bias0]]), dataset)[0], advance)


@lru_cache(maxsize=4)
def newton(dataset: str, slope0: float, bias0: float, step: Step) -> tuple[Array, str]:
    """The path, and how it ends."""
    phi, t = data(dataset)
    path = [np.array([slope0, bias0])]
    for count in range(MOST_NEWTON_STEPS):
        if cross_entropy(path[-1], phi, t) - lowest(dataset) < FLOOR:
            return np.array(path), f"reached the bottom in {count} steps."
        try:
            w = np.asarray(step(path[-1].copy(), phi, t), dtype=float).reshape(2)
        except np.linalg.LinAlgError:
            w = np.full(2, np.inf)
        if not np.abs(w).max() < DIVERGED:
            return np.array(path), f"diverged at step {count + 1}: it has no usable next step."
        path.append(w)
    return np.array(path), f"had not settled after {MOST_NEWTON_STEPS} steps, and was stopped."


def marks(by_newton: Array, by_descent: Array) -> Marks:
    slope, bias, gap = by_newton.T
    return {
        "surface": [
            DESCENT_LINE.through(by_descent[:, 0], by_descent[:, 1]),
            MARKER(*by_descent[-1, :2], size=8),
            SOLID_BLUE(slope, bias, width=1),
            Points(slope, bias, BLUE, size=6.5, edge=INK),
            START(*by_descent[0, :2]),
        ],
        "gaps": [
            DESCENT_LINE.through(np.arange(len(by_descent)), by_descent[:, 2]),
            SOLID_BLUE(np.arange(len(gap)), gap),
            Points(np.arange(len(gap)), gap, BLUE, size=5.5),
        ],
    }


def descent_ending(rows: Array) -> str:
    if rows[-1, 2] <= FLOOR:
        return f"reached the bottom in {rows[:, 2].argmin():,} steps."
    swinging = swings(rows[:, :2])
    return "is swinging, and has not settled." if swinging else "has not reached the bottom."


def frame(
    slope0: float, bias0: float, eta: float, steps: int, dataset: str, algorithm: Step
) -> Iterator[Frame]:
    whole, ending = newton(dataset, slope0, bias0, algorithm)
    by_newton, surface = with_gaps(whole[: steps + 1], dataset), PANELS[dataset][0]
    picture = partial(marks, by_newton)
    by_descent = yield from descent(dataset, slope0, bias0, eta).in_parts(steps, picture, chunk=200)
    note = f"Newton's method {ending if len(by_newton) == len(whole) else 'has not finished.'}"
    note += off_the_map(surface, by_newton[:, :2])
    note += f" Descent {descent_ending(by_descent)}{off_the_map(surface, by_descent[:, :2])}"
    gaps = {"newton": by_newton[-1, 2], "descent": by_descent[-1, 2]}
    readouts = {name: gap + lowest(dataset) for name, gap in gaps.items()}
    yield Frame(picture(by_descent), readouts, note)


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
    frame=frame,
    readouts={"newton": "Newton's loss", "descent": "descent's loss"},
    presets={
        "Let descent finish": {"steps": 2000},
        "Standardised": {"dataset": "standardised", "eta": 8},
        "A bad start": {"slope0": 2, "bias0": 0},
    },
    play="steps",
    algorithm=newton_step,
)
