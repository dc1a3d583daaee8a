"""Chapter 1's lab: what a and b do to the curve."""

import math
from dataclasses import replace

import numpy as np

from logitbook.curves import curve
from logitbook.labs.engine import Axis, Frame, Lab, Line, Mark, Panel, Sample, Slider, ring
from logitbook.labs.shared.curve_panels import (
    EXAMPLES,
    MARKER,
    POINTS,
    curve_line,
    curve_rule,
    dataset_choice,
    labels_panel,
)
from logitbook.style import GREY, PURPLE

DATASET = dataset_choice("ten", "hours")
PANELS = {
    name: [
        labels_panel(
            EXAMPLES[name].x_axis,
            "y",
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


def frame(a: float, b: float, dataset: str, data: Sample) -> Frame:
    x, y, axis = data.inputs, data.labels, data.panel.x
    wrong = (curve(x, a, b) > 0.5) != y
    ends = np.array([axis.low, axis.high])
    fit: list[Mark] = [curve_line(axis, a, b), data.mark, ring(x[wrong], y[wrong], 14)]
    exponent: list[Mark] = [Line(ends, a * ends + b, PURPLE)]
    midpoint = -b / a if a else math.nan
    note = f"The curve {'rises' if a < 0 else 'falls'} from left to right."
    if not a:
        note = "With a = 0 the curve is flat, and has no midpoint."
    elif axis.holds(midpoint):
        fit.append(MARKER(midpoint, 0.5))
        exponent.append(MARKER(midpoint, 0))
    else:
        note += " Its midpoint is outside the picture."
    readouts = {"midpoint": midpoint, "odds": math.exp(-a), "wrong": int(wrong.sum())}
    return Frame({"fit": fit, "exponent": exponent}, readouts, note, rule=curve_rule(a, b))


LAB = Lab(
    "curve",
    "the curve",
    controls=[Slider("a", "a", -10, 10, 1), Slider("b", "b", -10, 10, 1), DATASET],
    panels=PANELS,
    scene="dataset",
    data=replace(POINTS, needed=False),
    frame=frame,
    readouts={"midpoint": "midpoint", "odds": "odds factor", "wrong": "wrong answers"},
    presets={
        "Gentle": {"a": -1, "b": 0},
        "Steep": {"a": -10, "b": 0},
        "Shifted": {"a": -4, "b": 4},
        "Flat": {"a": 0},
    },
)
