"""What the labs about one slope and one bias share: data, surfaces, and paths."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.features import standardise, with_bias
from logitbook.labs.engine import Axis, ColourScale, Line, Panel, Run
from logitbook.labs.shared.curve_panels import draw_contours
from logitbook.logistic import cross_entropy, sigmoid
from logitbook.losses import gradient_descent
from logitbook.style import BLUE, ORANGE

DASHED_ORANGE, SOLID_BLUE = partial(Line, colour=ORANGE, dashed=True), partial(Line, colour=BLUE)


@cache
def data(name: str) -> tuple[Array, Array]:
    """(phi, t) of "ten", "five", "hours" or "standardised" (hours)."""
    if name == "five":
        x, t = datasets.five_points()
    else:
        x, t = datasets.ten_points() if name == "ten" else datasets.hours_of_study()
    return with_bias(standardise(x, x) if name == "standardised" else x), t


def cross_entropies(weights: Array, phi: Array, t: Array) -> Array:
    """`cross_entropy` at each (slope, bias) along the last axis of `weights`."""
    return np.apply_along_axis(cross_entropy, -1, weights, phi, t)


def loss_panel(
    name: str,
    title: str,
    description: str,
    axes: tuple[Axis, Axis],
    height: Callable[[Array], Array],
    scale: ColourScale,
    **options: Any,
) -> Panel:
    """Contours of `height`, which takes (slope, bias) along its last axis. It sets the start."""

    def draw(ax: Any) -> None:
        grid = panel.grid(101)
        draw_contours(ax, *grid, height(np.stack(grid, axis=-1)), scale)

    panel = Panel(name, title, description, *axes, draw, scale, drag=("slope0", "bias0"), **options)
    return panel


def model_line(axis: Axis, w: Array, line: Callable[..., Line] = SOLID_BLUE) -> Line:
    x = np.linspace(axis.low, axis.high, 161)
    return line(x, sigmoid(w[0] * x + w[1]))


def descent_run(gradient: Callable[[Array], Array], start: Array, eta: float) -> Run:
    return Run(start, lambda rows, count: gradient_descent(gradient, rows[-1], eta, count)[1:])


def off_the_map(panel: Panel, path: Array) -> str:
    return "" if panel.holds(*path.T).all() else " Its path goes off the map."
