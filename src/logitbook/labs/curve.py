"""Chapter 1's lab: what a and b do to the curve."""

import math

import numpy as np

from logitbook.curves import curve
from logitbook.labs.engine import Axis, Frame, Lab, Line, Mark, Panel, Slider, ring
from logitbook.labs.shared.curve_panels import (
    EXAMPLES,
    MARKER,
    curve_line,
    dataset_choice,
    fit_panel,
)
from logitbook.style import GREY, PURPLE

DATASET = dataset_choice("ten", "hours")
PANELS = {
    name: [
        fit_panel(
            EXAMPLES[name],
            "The data and the curve, with its midpoint marked and each wrong answer ringed.",
            key={"midpoint": MARKER(), "wrong answer": ring()},
        ),
        Panel(
            "exponent",
            "Inside the exponent",
            "The straight line ax + b against x. It crosses zero at the curve's midpoint.",
            EXAMPLES[name].x_axis,
            Axis("ax + b", -12, 12, ticks=(-10, -5, 0, 5, 10)),
            lambda ax: ax.axhline(0, color=GREY, linewidth=1),
        ),
    ]
    for name in DATASET.options
}


def frame(a: float, b: float, dataset: str) -> Frame:
    example = EXAMPLES[dataset]
    x, y = example.data
    wrong = (curve(x, a, b) > 0.5) != y
    ends = np.array([example.x_axis.low, example.x_axis.high])
    fit: list[Mark] = [curve_line(example, a, b), ring(x[wrong], y[wrong], 14)]
    exponent: list[Mark] = [Line(ends, a * ends + b, PURPLE)]
    midpoint = -b / a if a else math.nan
    note = f"The curve {'rises' if a < 0 else 'falls'} from left to right."
    if not a:
        note = "With a = 0 the curve is flat, and has no midpoint."
    elif example.x_axis.holds(midpoint):
        fit.append(MARKER(midpoint, 0.5))
        exponent.append(MARKER(midpoint, 0))
    else:
        note += " Its midpoint is outside the picture."
    readouts = {"midpoint": midpoint, "odds": math.exp(-a), "wrong": int(wrong.sum())}
    return Frame({"fit": fit, "exponent": exponent}, readouts, note)


LAB = Lab(
    "curve",
    "the curve",
    controls=[Slider("a", "a", -10, 10, 1), Slider("b", "b", -10, 10, 1), DATASET],
    panels=PANELS,
    scene="dataset",
    frame=frame,
    readouts={"midpoint": "midpoint", "odds": "odds factor", "wrong": "wrong answers"},
    presets={
        "Gentle": {"a": -1, "b": 0},
        "Steep": {"a": -10, "b": 0},
        "Shifted": {"a": -4, "b": 4},
        "Flat": {"a": 0},
    },
)
