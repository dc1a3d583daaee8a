"""Chapter 3's first lab: how good a finite difference is, as its step h shrinks."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import squared_error
from logitbook.descent import central_difference, exact_slope, forward_difference
from logitbook.labs.engine import Axis, Choice, Frame, Lab, Line, Mark, Panel, Points, Slider
from logitbook.labs.shared.curve_panels import EXAMPLES, MARKER
from logitbook.style import BLUE, GREY, INK, ORANGE, PURPLE

X, Y = EXAMPLES["ten"].data
B = 1.0
METHODS = {"forward": forward_difference, "central": central_difference}
STEPS = np.logspace(-16, 0.5, 34)
FLOOR = 1e-13
POWERS = {1e-15: "10⁻¹⁵", 1e-10: "10⁻¹⁰", 1e-5: "10⁻⁵", 1: "1"}
error = partial(squared_error, X, Y, b=B)


def draw_error(ax: Any) -> None:
    a = np.linspace(-6, 6, 121)
    ax.plot(a, [error(value) for value in a], color=GREY)


@lru_cache(maxsize=4)
def gaps(a: float, method: str) -> Array:
    estimates = np.array([METHODS[method](error, a, h) for h in STEPS.tolist()])
    return np.maximum(np.abs(estimates - exact_slope(X, Y, a, B)), FLOOR)


def frame(h: float, a: float, method: str) -> Frame:
    estimate, exact = METHODS[method](error, a, h), exact_slope(X, Y, a, B)
    gap = abs(estimate - exact)
    used = np.array([a - h if method == "central" else a, a + h])
    heights = [error(value) for value in used]
    ends = np.array([-6.0, 6.0])
    if estimate == 0:
        note = "The two errors are the same number to the computer, so the estimate is 0."
    elif h < STEPS[gaps(a, method).argmin()] / 10:
        note = "h is too small: rounding in the two errors is swamping their difference."
    elif h > STEPS[gaps(a, method).argmin()] * 10:
        note = "The curve bends within the step, so a smaller h would do better."
    else:
        note = "This is about as good as this method gets."
    marks: dict[str, list[Mark]] = {
        "secant": [
            Line(ends, error(a) + exact * (ends - a), BLUE, 1.5, dashed=True),
            Line(ends, heights[0] + estimate * (ends - used[0]), ORANGE, 1.5),
            Points(used, heights, INK, size=6),
        ],
        "gap": [Line(STEPS, gaps(a, method), PURPLE), MARKER(h, max(gap, FLOOR))],
    }
    if gap < FLOOR:
        note += " The gap is smaller than the panel can show."
    return Frame(marks, {"estimate": estimate, "exact": exact, "gap": gap}, note)


LAB = Lab(
    "slope",
    "a slope from two points",
    controls=[
        Slider("h", "step h", 1e-16, 3, 2, log=True),
        Slider("a", "at a =", -3, 3, 1),
        Choice("method", "difference", {name: name for name in METHODS}),
    ],
    panels=[
        Panel(
            "secant",
            "Secant and tangent",
            "The error against a, with the tangent at one a and the secant that estimates it.",
            Axis("a (with b = 1)", -6, 6),
            Axis("error", -0.05, 1),
            draw_error,
            key={
                "error": Line(colour=GREY),
                "tangent": Line(dashed=True),
                "secant": Line(colour=ORANGE),
            },
        ),
        Panel(
            "gap",
            "How far off the estimate is",
            "The gap between the estimate and the exact slope against h, on logarithmic axes. "
            "It is a V: large for a large h, and large again for a tiny one.",
            Axis("h", 3e-17, 10, "log", POWERS),
            Axis("gap", FLOOR / 3, 10, "log", {1e-12: "10⁻¹²", 1e-8: "10⁻⁸", 1e-4: "10⁻⁴", 1: "1"}),
            key={"your h": MARKER()},
            left_margin=60,
        ),
    ],
    frame=frame,
    readouts={"estimate": "estimate", "exact": "exact slope", "gap": "gap"},
    presets={
        "The book's h": {"h": 1e-5},
        "Too small": {"h": 1e-15},
        "Central": {"h": 1e-5, "method": "central"},
    },
)
