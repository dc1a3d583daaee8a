"""What the labs about one slope and one bias share: data, surfaces, and paths."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from logitbook.core.validation import Array
from logitbook.features import standardise, with_bias
from logitbook.labs.engine import Axis, Line, Run
from logitbook.labs.shared.curve_panels import books_points
from logitbook.logistic import sigmoid
from logitbook.losses import gradient_descent
from logitbook.style import BLUE, ORANGE

DASHED_ORANGE, SOLID_BLUE = partial(Line, colour=ORANGE, dashed=True), partial(Line, colour=BLUE)


@cache
def data(name: str) -> tuple[Array, Array]:
    """(phi, t) of "ten", "hours" or "standardised" (hours)."""
    x, t = books_points(name)
    return with_bias(standardise(x, x) if name == "standardised" else x), t


def cross_entropies(x: Array, t: Array, slope: Array, bias: Array) -> Array:
    """`cross_entropy` for many weights at once, as `error_surface` is for the squared error."""
    z = np.multiply.outer(x, slope) + bias
    softened = np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))  # logaddexp(0, z), but quicker
    return np.mean(softened, axis=0) - np.mean(t * x) * slope - np.mean(t) * bias


def model_line(axis: Axis, w: Array, line: Callable[..., Line] = SOLID_BLUE) -> Line:
    x = np.linspace(axis.low, axis.high, 161)
    return line(x, sigmoid(w[0] * x + w[1]))


def descent_run(gradient: Callable[[Array], Array], start: Array, eta: float) -> Run:
    return Run(start, lambda rows, count: gradient_descent(gradient, rows[-1], eta, count)[1:])
