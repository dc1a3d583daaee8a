"""Chapter 15: finding where a model is wrong, and other shapes and penalties to try."""

import numpy as np

from logitbook.core.validation import (
    Array,
    Bins,
    BothLabels,
    Count,
    Features,
    Inputs,
    Knots,
    Labels,
    Penalty,
    Probabilities,
)
from logitbook.logistic import cross_entropy_gradient


def binned(x: Inputs, p: Probabilities, t: Labels, bins: Bins = 10) -> Array:
    """By bins of x: the mean x, the mean p, the share of 1s, its standard error, the count."""
    edges = np.quantile(x, np.arange(1, bins) / bins)
    bin_of = np.searchsorted(edges, x)  # equal values of x share a bin
    table = []
    for each in np.unique(bin_of):
        rows = bin_of == each
        error = np.sqrt(np.sum(p[rows] * (1 - p[rows]))) / rows.sum()
        table.append([x[rows].mean(), p[rows].mean(), t[rows].mean(), error, rows.sum()])
    return np.array(table).T


def linear_spline(x: Inputs, knots: Knots) -> Array:
    """Columns for a line that may bend at each knot: x, and how far x is beyond each."""
    return np.column_stack([x] + [np.maximum(x - knot, 0) for knot in knots])


def l1_fit(phi: Features, t: BothLabels, lam: Penalty, steps: Count = 10_000) -> Array:
    """The weights with the least cross-entropy plus lam times the sum of their sizes."""
    eta = 4 * len(t) / np.linalg.norm(phi, 2) ** 2  # one over the greatest possible curvature
    w = np.zeros(phi.shape[1])
    for _ in range(steps):
        new = w - eta * cross_entropy_gradient(w, phi, t)
        # Each weight but the bias moves towards zero, and stops if it gets there.
        new[:-1] = np.sign(new[:-1]) * np.maximum(np.abs(new[:-1]) - eta * lam, 0)
        if np.abs(new - w).max() < 1e-8 * eta:
            return new
        w = new
    raise ValueError(f"It did not settle in {steps:,} steps. Are the features standardised?")
