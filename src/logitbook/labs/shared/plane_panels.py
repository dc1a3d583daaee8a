"""The pictures of the plane that the labs of chapters 4, 5 and 8 share."""

from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.labs.engine import Area, Axis, Line, Mark, Panel, Sample, probability_map, ring
from logitbook.logistic import sigmoid
from logitbook.style import GREEN, INK, PINK

AXIS_LIMIT = 3
FAR = 8  # in panels: well outside the axes, which cut the shapes down


def plane(flipped: int = 0) -> tuple[Array, Array]:
    """The book's hundred points, and their labels."""
    phi, t = datasets.plane(flipped)
    return phi[:, :2], t


def plane_panel(name: str, title: str, description: str, **options: Any) -> Panel:
    x, y = (Axis(label, -AXIS_LIMIT, AXIS_LIMIT, ticks=(-2, 0, 2)) for label in "xy")
    return Panel(name, title, description, x, y, square=True, **options)


def side(panel: Panel) -> float:
    return panel.x.high - panel.x.low


def normal(panel: Panel, w: Array) -> tuple[Array, Array]:
    """The point of the line w·φ = 0 that is nearest the panel's middle, and its unit normal."""
    middle, length = np.full(2, panel.x.at(0.5)), np.hypot(w[0], w[1])
    score = w[:2] @ middle + w[2]
    if length * side(panel) <= abs(score):  # out of sight, or no line
        across = np.array([1.0, 0.0])
        return middle - across * np.copysign(side(panel), score), across * bool(score)
    return middle - score * w[:2] / length**2, w[:2] / length


def boundary(panel: Panel, w: Array, **style: Any) -> Line:
    foot, (dx, dy) = normal(panel, w)
    along = FAR * side(panel) * np.array([-1, 1])
    return Line(foot[0] - dy * along, foot[1] + dx * along, **{"colour": INK, **style})


def half_planes(panel: Panel, w: Array) -> list[Mark]:
    line, (dx, dy) = boundary(panel, w, width=1.6), FAR * side(panel) * normal(panel, w)[1]
    sides: list[Mark] = [
        Area([*line.x, *line.x[::-1] + way * dx], [*line.y, *line.y[::-1] + way * dy], colour, 0.16)
        for way, colour in [(1, PINK), (-1, GREEN)]
    ]
    return [*sides, line]


def ringed_if_wrong(w: Array, data: Sample) -> list[Mark]:
    wrong = (2 * data.labels - 1) * (data.phi @ w) <= 0
    return [data.mark, ring(data.inputs[wrong, 0], data.inputs[wrong, 1], 13)]


def probabilities(w: Array, data: Sample) -> list[Mark]:
    x, y = data.panel.grid(81)
    raster, *contours = probability_map(data.panel, sigmoid(w[0] * x + w[1] * y + w[2]))
    return [raster, *ringed_if_wrong(w, data), *contours]
