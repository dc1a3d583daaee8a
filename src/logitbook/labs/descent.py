"""Chapter 3's main lab: gradient descent from a start and two rates that the reader chooses."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import error_surface, squared_error
from logitbook.descent import Step, descend, descent_step
from logitbook.labs.engine import (
    Axis,
    Frame,
    Lab,
    Line,
    Mark,
    Marks,
    Panel,
    Points,
    Run,
    Sample,
    Segments,
    Slider,
    factor,
    term,
    trail,
)
from logitbook.labs.shared import runs
from logitbook.labs.shared.curve_panels import (
    EXAMPLES,
    FLAT,
    MARKER,
    NO_BOTTOM,
    POINTS,
    START,
    VIEW_CONTROLS,
    curve_line,
    dataset_choice,
    error_ground,
    labels_panel,
    step_error,
    surface_panels,
)
from logitbook.labs.shared.ground import Ground
from logitbook.labs.shared.landscape import View
from logitbook.style import BLUE, GREY, INK, PAGE

DIVERGED = 1e100


def panels(dataset: str) -> list[Panel]:
    errors = Axis("error", 0.125, 0.9, "log", (0.135, 0.2, 0.3, 0.5, 0.8))
    if dataset == "ten":
        ticks = {1e-4: "10⁻⁴", 1e-3: "10⁻³", 0.01: "0.01", 0.1: "0.1", 1: "1"}
        errors = Axis("error", 1e-4, 1.3, "log", ticks)
    return [
        *surface_panels(
            EXAMPLES[dataset],
            "the path of the descent from its start",
            {"start (drag it)": START(), "end": MARKER()},
            ("a0", "b0"),
        ),
        labels_panel(
            EXAMPLES[dataset].x_axis,
            "y",
            "The data, with the curve at the start and the curve after the last step.",
            key={"at the start": Line(colour=GREY, dashed=True), "at the end": Line()},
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


PANELS = {dataset: panels(dataset) for dataset in EXAMPLES}


@lru_cache(maxsize=4)
def run(data: Sample, a0: float, b0: float, alpha: float, beta: float, step: Step) -> Run:
    """Rows of (a, b, error). It ends where it diverges."""
    x, y = data.inputs, data.labels
    error = partial(squared_error, x, y)

    def advance(rows: Array, count: int) -> Array:
        a, b, _ = rows[-1].tolist()
        path = descend(error, a, b, alpha, beta, count, step)[1:].astype(float)
        new = np.column_stack([path, error_surface(x, y, path[:, :1], path[:, 1:])])
        usable = (np.abs(new) < DIVERGED).all(axis=1)
        return new if usable.all() else new[: usable.argmin()]

    return Run(np.array([a0, b0, error(a0, b0)]), advance)


def describe(rows: Array, data: Sample, ground: Ground, errors: Panel) -> str:
    sentences = [runs.describe(rows[:, :2], rows[:, 2], ground, "error")]
    if data.has_both_classes and not step_error(data):
        sentences.append(NO_BOTTOM)
    if not errors.y.holds(rows[:, 2]).all():
        sentences.append("The error goes beyond the edge of its panel.")
    return " ".join(sentences)


def rule(rows: Array, alpha: float, beta: float) -> str:
    """The last step, with its slopes worked back from how far it went."""
    updates = [
        f"{name} ← {name} − {symbol} × slope = {term(was)} − *{term(rate)}* × {factor(slope)}"
        for name, symbol, rate, was, now in zip(
            "ab", "αβ", (alpha, beta), rows[-2, :2], rows[-1, :2], strict=True
        )
        for slope in [(was - now) / rate]
    ]
    return f"Step {len(rows) - 1:,}:  {updates[0]},   {updates[1]}"


def on_the_map(ground: Ground, rows: Array) -> list[Mark]:
    a, b, _ = rows.T
    dots = Points(a, b, size=3.4)
    ends = START(a[0], b[0]), MARKER(a[-1], b[-1])
    return [ground.map, ground.lowest_ground, *trail(a, b), dots, *ends]


def on_the_landscape(view: View, rows: Array) -> list[Mark]:
    """The path is faint where it is behind the ground, or off it."""
    x, y = view.place(*rows.T)
    seen = view.sees(*rows.T) & view.ground.panel.holds(rows[:, 0], rows[:, 1])
    (steps,) = np.nonzero(seen[:-1] & seen[1:])
    ends = np.column_stack([steps, steps + 1])
    return [
        view.scenery,
        Line(x, y, INK, 0.8, dashed=True),
        *(Segments(x[ends], y[ends], *look) for look in [(PAGE, 4.6), (INK, 1.8)]),
        view.marker(START(), *rows[0]),
        view.marker(MARKER(), *rows[-1]),
    ]


def frame(
    a0: float,
    b0: float,
    alpha: float,
    beta: float,
    steps: int,
    dataset: str,
    landscape: bool,
    turn: int,
    tilt: int,
    data: Sample,
    algorithm: Step,
) -> Iterator[Frame]:
    surface, *_, errors = PANELS[dataset]
    ground = error_ground(data, surface)

    def marks(rows: Array) -> Marks:
        (a, b, _), heights = rows[-1], rows[:, 2]
        first = curve_line(data.panel.x, a0, b0, GREY, dashed=True)
        beside: Marks = {
            "fit": [first, curve_line(data.panel.x, a, b), data.mark],
            "errors": [
                Line(np.arange(len(rows)), heights, BLUE),
                MARKER(len(rows) - 1, heights[-1]),
            ],
        }
        if landscape:
            return {"landscape": on_the_landscape(View(ground, turn, tilt), rows), **beside}
        return {"surface": on_the_map(ground, rows), **beside}

    rows = yield from run(data, a0, b0, alpha, beta, algorithm).in_parts(steps, marks, chunk=120)
    readouts, idle = dict(zip(LAB.readouts, rows[-1], strict=True)), {} if landscape else FLAT
    if len(rows) <= steps:
        note = f"It diverged: at step {len(rows):,}, a or b stopped being a usable number."
        idle = {**idle, "steps": "More steps have no effect, since the run has ended."}
        yield Frame(marks(rows), readouts, note, end=len(rows), idle=idle)
    else:
        note = describe(rows, data, ground, errors)
        yield Frame(marks(rows), readouts, note, rule=rule(rows, alpha, beta), idle=idle)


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
        *VIEW_CONTROLS,
    ],
    panels=PANELS,
    scene="dataset",
    data=POINTS,
    folded=["dataset", "turn", "tilt"],
    frame=frame,
    readouts={"a": "a", "b": "b", "error": "error"},
    presets={
        "Never settles": {"dataset": "ten", "steps": 2000},
        "Plateau": {"a0": 5, "b0": 5},
        "Two rates": {"alpha": 20, "beta": 2},
        "Overshoot": {"alpha": 2, "beta": 100},
        "Oscillation": {"dataset": "hours", "alpha": 6, "beta": 6},
        "Diagonal valley": {"dataset": "hours", "alpha": 2, "beta": 2},
        "Centred": {"dataset": "centred"},
    },
    play="steps",
    algorithm=descent_step,
)
