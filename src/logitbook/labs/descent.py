"""Chapter 3's main lab: gradient descent from a start and two rates that the reader chooses."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import curve, error_surface, squared_error
from logitbook.descent import Step, descend, descent_step
from logitbook.labs.engine import (
    Axis,
    Frame,
    Lab,
    Line,
    Marks,
    Panel,
    Points,
    Run,
    Slider,
    swings,
)
from logitbook.labs.shared.curve_panels import (
    EXAMPLES,
    MARKER,
    START,
    Example,
    curve_line,
    dataset_choice,
    fit_panel,
    surface_panel,
)
from logitbook.style import BLUE, GREY, INK

DIVERGED = 1e100


def panels(example: Example) -> list[Panel]:
    errors = Axis(
        "error", 1e-4, 1.3, "log", {1e-4: "10⁻⁴", 1e-3: "10⁻³", 0.01: "0.01", 0.1: "0.1", 1: "1"}
    )
    if example.lowest:
        errors = Axis("error", 0.125, 0.9, "log", (0.135, 0.2, 0.3, 0.5, 0.8))
    return [
        surface_panel(
            example,
            "Contours of the error over a and b, with the path of the descent from its start. "
            "Each step is a dot, coloured by its error.",
            key={"start (drag it)": START(), "last step": MARKER()},
            drag=("a0", "b0"),
        ),
        fit_panel(
            example,
            "The data, with the curve at the start and the curve after the last step.",
            key={"at the start": Line(colour=GREY, dashed=True), "at the last step": Line()},
        ),
        Panel(
            "errors",
            "The error by step",
            "The error after each step. Both axes are logarithmic.",
            Axis("step", -0.15, 2600, "asinh", (0, 1, 10, 100, 1000)),
            errors,
            left_margin=56,
        ),
    ]


PANELS = {name: panels(example) for name, example in EXAMPLES.items()}


@lru_cache(maxsize=4)
def run(dataset: str, a0: float, b0: float, alpha: float, beta: float, step: Step) -> Run:
    """Rows of (a, b, error). It ends where it diverges."""
    x, y = EXAMPLES[dataset].data
    error = partial(squared_error, x, y)

    def advance(rows: Array, count: int) -> Array:
        a, b, _ = rows[-1].tolist()
        path = descend(error, a, b, alpha, beta, count, step)[1:].astype(float)
        new = np.column_stack([path, error_surface(x, y, path[:, :1], path[:, 1:])])
        usable = (np.abs(new) < DIVERGED).all(axis=1)
        return new if usable.all() else new[: usable.argmin()]

    return Run(np.array([a0, b0, error(a0, b0)]), advance)


def behaviour(rows: Array, example: Example, alpha: float, beta: float) -> str:
    """What the last steps were doing."""
    error = rows[-1, 2]
    move = rows[-1] - rows[-2]
    steepness = np.hypot(move[0] / alpha, move[1] / beta)
    if swings(rows[:, :2]):
        return "It is oscillating: the steps swing from side to side, and it has not settled."
    if move[2] > 1e-7:
        return "The last step overshot: it made the error larger."
    if example.lowest and error < example.lowest + 1e-6:
        return "It has settled at the bottom of the valley."
    if steepness < 0.01 and error > example.lowest + 0.05:
        place = "on a plateau" if abs(error - 0.5) < 0.03 else "on nearly level ground"
        return f"It is {place}, well above the valley: the slope is so slight that it crawls."
    x, y = example.data
    if np.array_equal(curve(x, *rows[-1, :2]) > 0.5, y):
        return "It has not settled: this valley has no bottom, so a steeper curve is always better."
    return "It is heading downhill, and has not settled yet."


def describe(rows: Array, dataset: str, alpha: float, beta: float) -> str:
    surface, _, errors = PANELS[dataset]
    sentences = [behaviour(rows, EXAMPLES[dataset], alpha, beta)]
    if rises := np.count_nonzero(np.diff(rows[:, 2]) > 1e-7):
        sentences.append(f"The error rose on {rises:,} of the {len(rows) - 1:,} steps.")
    inside = surface.holds(rows[:, 0], rows[:, 1])
    if not inside.all():
        ending = "comes back" if inside[-1] else "ends outside it"
        sentences.append(f"The path leaves the map at step {inside.argmin():,} and {ending}.")
    if not errors.y.holds(rows[:, 2]).all():
        sentences.append("The error goes beyond the edge of its panel.")
    return " ".join(sentences)


def marks(example: Example, rows: Array) -> Marks:
    a, b, error = rows.T
    dots = Points(a, b, size=4.5, edge=INK, edge_width=0.25, values=error, scale=example.scale)
    return {
        "surface": [Line(a, b, INK, 1.2), dots, START(a[0], b[0]), MARKER(a[-1], b[-1])],
        "fit": [
            curve_line(example, a[0], b[0], GREY, dashed=True),
            curve_line(example, a[-1], b[-1]),
        ],
        "errors": [Line(np.arange(len(rows)), error, BLUE), MARKER(len(rows) - 1, error[-1])],
    }


def frame(
    a0: float, b0: float, alpha: float, beta: float, steps: int, dataset: str, algorithm: Step
) -> Iterator[Frame]:
    picture = partial(marks, EXAMPLES[dataset])
    descent = run(dataset, a0, b0, alpha, beta, algorithm)
    rows = yield from descent.in_parts(steps, picture, chunk=120)
    if len(rows) <= steps:
        note = f"It diverged: at step {len(rows):,}, a or b stopped being a usable number."
    else:
        note = describe(rows, dataset, alpha, beta)
    yield Frame(picture(rows), dict(zip(LAB.readouts, rows[-1], strict=True)), note)


LAB = Lab(
    "descent",
    "gradient descent",
    controls=[
        Slider("a0", "starting a", -10, 10, 1),
        Slider("b0", "starting b", -10, 10, 1),
        Slider("alpha", "α, rate for a", 0.01, 100, 2, log=True),
        Slider("beta", "β, rate for b", 0.01, 100, 2, log=True),
        Slider("steps", "steps", 1, 2000, 100, log=True, whole=True),
        dataset_choice(*EXAMPLES),
    ],
    panels=PANELS,
    scene="dataset",
    frame=frame,
    readouts={"a": "a", "b": "b", "error": "error"},
    presets={
        "Never settles": {"steps": 2000},
        "Plateau": {"a0": 5, "b0": 5},
        "Two rates": {"alpha": 20},
        "Overshoot": {"beta": 100},
        "Oscillation": {"dataset": "hours", "alpha": 6, "beta": 6},
        "Diagonal valley": {"dataset": "hours"},
        "Centred": {"dataset": "centred"},
    },
    play="steps",
    algorithm=descent_step,
)
