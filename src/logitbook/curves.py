"""Chapters 1 and 2: the curve, its squared error and the error surface."""

import numpy as np

from logitbook.core.validation import Array, Grid, Inputs, Labels, Number, Numbers


def curve(x: Numbers, a: Numbers, b: Numbers) -> Array:
    """The sigmoid curve 1 / (1 + e^(ax + b)). It rises where a < 0."""
    z = np.minimum(a * x + b, 700.0)  # e^z overflows soon after; the curve is below 1e-304 here
    return 1.0 / (1.0 + np.exp(z))


def squared_error(x: Inputs, y: Labels, a: Number, b: Number) -> float:
    """The mean of the squared residuals of one curve."""
    residuals = y - curve(x, a, b)
    return residuals.dot(residuals) / len(x)


def error_surface(x: Inputs, y: Labels, a: Grid, b: Grid) -> Array:
    """The squared error at every (a, b) of two grids, such as np.meshgrid makes."""
    x, y = x[:, None, None], y[:, None, None]  # one layer of the grid for each point
    return np.mean((y - curve(x, a, b)) ** 2, axis=0)
