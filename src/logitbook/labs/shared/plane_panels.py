"""The pictures of the plane that the labs of chapters 4 and 5 share."""

from functools import lru_cache
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.labs.engine import Area, Axis, Line, Mark, Panel, class_points, probability_map, ring
from logitbook.logistic import sigmoid
from logitbook.style import GREEN, INK, PINK

AXIS_LIMIT = 3
FAR = 50  # well outside the axes, which cut the shapes down
plane = lru_cache(maxsize=4)(datasets.plane)


def plane_panel(name: str, title: str, description: str, **options: Any) -> Panel:
    x, y = (Axis(label, -AXIS_LIMIT, AXIS_LIMIT, ticks=(-2, 0, 2)) for label in "xy")
    return Panel(name, title, description, x, y, square=True, **options)


def normal(w: Array) -> tuple[Array, Array]:
    """The point of the line w·φ = 0 that is nearest the origin, and the line's unit normal."""
    length = np.hypot(w[0], w[1])
    if length * AXIS_LIMIT * 2 <= abs(w[2]) or not length:  # out of sight, or no line
        return np.array([-np.sign(w[2]) * AXIS_LIMIT * 2, 0]), np.array([1.0, 0.0]) * bool(w[2])
    return -w[2] * w[:2] / length**2, w[:2] / length


def boundary(w: Array, **style: Any) -> Line:
    foot, (dx, dy) = normal(w)
    along = FAR * np.array([-1, 1])
    return Line(foot[0] - dy * along, foot[1] + dx * along, **{"colour": INK, **style})


def half_planes(w: Array) -> list[Mark]:
    line, (dx, dy) = boundary(w, width=1.6), FAR * normal(w)[1]
    sides: list[Mark] = [
        Area([*line.x, *line.x[::-1] + way * dx], [*line.y, *line.y[::-1] + way * dy], colour, 0.16)
        for way, colour in [(1, PINK), (-1, GREEN)]
    ]
    return [*sides, line]


def points(phi: Array, t: Array) -> list[Mark]:
    return class_points(phi[:, 0], phi[:, 1], t, size=5.5)


def ringed_if_wrong(w: Array, phi: Array, t: Array) -> list[Mark]:
    wrong = (2 * t - 1) * (phi @ w) <= 0
    return [*points(phi, t), ring(phi[wrong, 0], phi[wrong, 1])]


def probabilities(panel: Panel, w: Array, phi: Array, t: Array) -> list[Mark]:
    x, y = panel.grid(81)
    raster, *contours = probability_map(panel, sigmoid(w[0] * x + w[1] * y + w[2]))
    return [raster, *ringed_if_wrong(w, phi, t), *contours]
