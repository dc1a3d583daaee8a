"""Chapter 3's first lab: how good a finite difference is, as its step h shrinks."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.curves import squared_error
from logitbook.descent import central_difference, exact_slope, forward_difference
from logitbook.labs.engine import Axis, Choice, Frame, Lab, Line, Mark, Panel, Points, Slider, term
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.style import BLUE, GREY, INK, ORANGE, PURPLE

X, Y = datasets.ten_points()
B = 1.0
METHODS = {"forward": forward_difference, "central": central_difference}
STEPS = np.logspace(-16, 0.5, 34)
FLOOR = 1e-13
ROUNDING = 1e-15  # at most, in the difference of two errors
POWERS = {1e-15: "10⁻¹⁵", 1e-10: "10⁻¹⁰", 1e-5: "10⁻⁵", 1: "1"}
error = partial(squared_error, X, Y, b=B)


def draw_error(ax: Any) -> None:
    a = np.linspace(-6, 6, 121)
    ax.plot(a, [error(value) for value in a], color=GREY)


@lru_cache(maxsize=4)
def gaps(a: float, method: str) -> Array:
    estimates = np.array([METHODS[method](error, a, h) for h in STEPS.tolist()])
    return np.maximum(np.abs(estimates - exact_slope(X, Y, a, B)), FLOOR)


def describe(h: float, estimate: float, gap: float, gaps: Array) -> str:
    """Against the second best of the other steps, since the best may be luck."""
    if estimate == 0:
        return "The two errors are the same number to the computer, so the estimate is 0."
    good = np.sort(gaps)[1]
    if gap < 10 * good:
        return "This is about as good as this method gets."
    is_rounding = gap < ROUNDING / h
    if is_rounding and np.any(gaps[h < STEPS] <= good):
        return "h is too small: rounding in the two errors is spoiling their difference."
    if not is_rounding and np.any(gaps[h > STEPS] <= good):
        return "The curve bends within the step, so a smaller h would do better."
    return f"The estimate is off by {term(gap)}."


def rule(h: float, a: float, method: str) -> str:
    at, step = term(a), term(h)
    if method == "central":
        return f"slope ≈ (E({at} + *{step}*) − E({at} − *{step}*)) / (2 × *{step}*)"
    return f"slope ≈ (E({at} + *{step}*) − E({at})) / *{step}*"


def frame(h: float, a: float, method: str) -> Frame:
    estimate, exact = METHODS[method](error, a, h), exact_slope(X, Y, a, B)
    gap = abs(estimate - exact)
    used = np.array([a - h if method == "central" else a, a + h])
    heights = [error(value) for value in used]
    ends = np.array([-6.0, 6.0])
    note = describe(h, estimate, gap, gaps(a, method))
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
    readouts = {"estimate": estimate, "exact": exact, "gap": gap}
    return Frame(marks, readouts, note, rule=rule(h, a, method))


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
