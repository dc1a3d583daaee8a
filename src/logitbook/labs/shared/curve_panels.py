"""The data sets and panels that the labs about (a, b) share."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.curves import curve, error_surface
from logitbook.labs.engine import Axis, Choice, ColourScale, Line, Panel, Points, error_scale
from logitbook.style import BLUE, CLASS_0, CLASS_1, INK, MAP_ALPHA, ORANGE

PARAMETER_TICKS = (-10, -5, 0, 5, 10)


@dataclass(frozen=True, eq=False)
class Example:
    """A data set and how to draw it. `lowest` is the least error that any curve has on it."""

    label: str
    x_axis: Axis
    scale: ColourScale
    lowest: float
    name: str

    @cached_property
    def data(self) -> tuple[Array, Array]:
        x, y = datasets.ten_points() if self.name == "ten" else datasets.hours_of_study()
        return (x - x.mean() if self.name == "centred" else x), y


TEN_SCALE = error_scale((0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1))
HOURS_SCALE = error_scale((0.13, 0.137, 0.14, 0.15, 0.17, 0.2, 0.25, 0.3, 0.4, 0.48, 0.52, 0.7, 1))
HOURS_LOWEST = 0.1345181
EXAMPLES = {
    example.name: example
    for example in [
        Example("ten points", Axis("x", -2.6, 2.6), TEN_SCALE, 0, "ten"),
        Example("hours of study", Axis("x (hours)", 0, 6), HOURS_SCALE, HOURS_LOWEST, "hours"),
        Example(
            "hours, centred", Axis("x (hours − mean)", -3, 3), HOURS_SCALE, HOURS_LOWEST, "centred"
        ),
    ]
}


def dataset_choice(*names: str) -> Choice:
    return Choice("dataset", "data set", {name: EXAMPLES[name].label for name in names})


MARKER = partial(Points, colour=ORANGE, marker="d", size=10, edge=INK)
START = partial(Points, colour=None, marker="s", size=9, edge=INK, edge_width=1.5)


def parameter_axis(label: str) -> Axis:
    return Axis(label, -10.5, 10.5, ticks=PARAMETER_TICKS)


def draw_contours(ax: Any, x: Array, y: Array, height: Array, scale: ColourScale) -> None:
    shown = np.clip(height, scale.levels[0], scale.levels[-1])
    ax.contourf(x, y, shown, scale.levels, alpha=MAP_ALPHA, **scale.for_matplotlib())
    lines = ax.contour(x, y, height, scale.ticks, colors=INK, linewidths=0.3)
    ax.clabel(lines, fmt="%g", fontsize=9)


def surface_panel(example: Example, description: str, **options: Any) -> Panel:
    """The error's contours over (a, b)."""

    def draw(ax: Any) -> None:
        a, b = panel.grid(121)
        draw_contours(ax, a, b, error_surface(*example.data, a, b), example.scale)

    axes = parameter_axis("a"), parameter_axis("b")
    panel = Panel(
        "surface", "The error surface", description, *axes, draw, example.scale, **options
    )
    return panel


def labels_panel(
    x_axis: Axis, y_label: str, description: str, x: Any = (), y: Any = (), **options: Any
) -> Panel:
    """Labels of 0 and 1 against x, for a curve to be drawn over."""

    def draw(ax: Any) -> None:
        for label, style in enumerate([CLASS_0, CLASS_1]):
            chosen = np.equal(y, label)
            ax.scatter(np.asarray(x)[chosen], np.asarray(y)[chosen], **style)

    y_axis = Axis(y_label, -0.08, 1.08, ticks=(0, 0.5, 1))
    return Panel("fit", "The curve and the data", description, x_axis, y_axis, draw, **options)


def fit_panel(example: Example, description: str, **options: Any) -> Panel:
    return labels_panel(example.x_axis, "y", description, *example.data, **options)


def curve_line(example: Example, a: float, b: float, colour: str = BLUE, **style: Any) -> Line:
    x = np.linspace(example.x_axis.low, example.x_axis.high, 161)
    return Line(x, curve(x, a, b), colour, **style)
