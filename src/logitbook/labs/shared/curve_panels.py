"""The data sets and panels that the labs about (a, b) share."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.curves import curve, error_surface
from logitbook.labs.engine import (
    Axis,
    Choice,
    ColourScale,
    Data,
    Line,
    Panel,
    Points,
    Sample,
    Toggle,
    error_scale,
    factor,
    term,
)
from logitbook.labs.shared.ground import LOWEST_GROUND, Ground, grid_size
from logitbook.labs.shared.landscape import TILT, TURN, landscape_panel
from logitbook.style import BLUE, INK, ORANGE, PAGE

PARAMETER_TICKS = (-10, -5, 0, 5, 10)


@dataclass(frozen=True, eq=False)
class Example:
    """How to draw a data set."""

    label: str
    x_axis: Axis
    scale: ColourScale


TEN_SCALE = error_scale((0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1))
HOURS_SCALE = error_scale((0, 0.1, 0.14, 0.15, 0.17, 0.2, 0.25, 0.3, 0.4, 0.48, 0.52, 0.7, 1))
EXAMPLES = {
    "ten": Example("ten points", Axis("x", -2.6, 2.6), TEN_SCALE),
    "hours": Example("hours of study", Axis("x (hours)", 0, 6), HOURS_SCALE),
    "centred": Example("hours, centred", Axis("x (hours − mean)", -3, 3), HOURS_SCALE),
}


def books_points(name: str) -> tuple[Array, Array]:
    made_up = {"ten": datasets.ten_points, "five": datasets.five_points}
    x, y = made_up.get(name, datasets.hours_of_study)()
    return (x - x.mean() if name == "centred" else x), y


POINTS = Data("fit", books_points, sources=["dataset"])
VIEW_CONTROLS = Toggle("landscape", "as a landscape"), TURN, TILT
NO_BOTTOM = "The points are separable, so the valley has no bottom."
FLAT = {"turn": "Turn and tilt have no effect until you tick “as a landscape”."}


def dataset_choice(*names: str) -> Choice:
    return Choice("dataset", "data set", {name: EXAMPLES[name].label for name in names})


MARKER = partial(Points, colour=ORANGE, marker="d", size=12, edge=INK)
START = partial(Points, colour=PAGE, marker="s", size=10, edge=INK, edge_width=2)


def parameter_axis(label: str) -> Axis:
    return Axis(label, -10.5, 10.5, ticks=PARAMETER_TICKS)


def surface_panels(example: Example, shows: str, key: dict[str, Any], drag: Any) -> list[Panel]:
    """The error over (a, b), as a map or else as a landscape. `shows` says what is on it."""
    flat = Panel(
        "surface",
        "The error surface",
        f"Contours of the error over a and b, with {shows}.",
        parameter_axis("a"),
        parameter_axis("b"),
        colour_bar=example.scale,
        key={**key, "lowest ground": LOWEST_GROUND},
        drag=drag,
        when={"landscape": False},
    )
    solid = landscape_panel(
        f"The error as a landscape over a and b, with {shows}.",
        key={label.removesuffix(" (drag it)"): mark for label, mark in key.items()},
        when={"landscape": True},
    )
    return [flat, solid]


@lru_cache(maxsize=4)
def error_ground(data: Sample, panel: Panel) -> Ground:
    return Ground(panel, partial(error_surface, data.inputs, data.labels), grid_size(data))


@lru_cache(maxsize=4)
def step_error(data: Sample) -> float:
    """The least error of any sheer step, which is what ever steeper curves approach."""
    _, place, sizes = np.unique(data.inputs, return_inverse=True, return_counts=True)
    ones = np.bincount(place, data.labels)
    zeros = sizes - ones
    # Points at the step itself can be given any one probability, and their mean is the best.
    errors = [
        np.cumsum(left) - left + right.sum() - np.cumsum(right) + ones * zeros / sizes
        for left, right in [(ones, zeros), (zeros, ones)]
    ]
    return float(np.min(errors)) / len(data)


def labels_panel(x_axis: Axis, y_label: str, description: str, **options: Any) -> Panel:
    """For labels of 0 and 1 against x, and a curve over them."""
    y_axis = Axis(y_label, -0.08, 1.08, ticks=(0, 0.5, 1))
    return Panel("fit", "The curve and the data", description, x_axis, y_axis, **options)


def curve_line(axis: Axis, a: float, b: float, colour: str = BLUE, **style: Any) -> Line:
    x = np.linspace(axis.low, axis.high, 161)
    return Line(x, curve(x, a, b), colour, **style)


def curve_rule(a: float, b: float) -> str:
    return f"p = 1 / (1 + exp(ax + b)) = 1 / (1 + exp(*{term(a)}* x + *{factor(b)}*))"
