"""Chapter 5: stochastic gradient descent on the cross-entropy."""

from collections.abc import Callable

import numpy as np

from logitbook.core.validation import (
    Array,
    Count,
    Features,
    LabelOrLabels,
    Labels,
    Positive,
    PositiveCount,
    RowOrRows,
    Share,
    Shuffler,
    StartingWeights,
    Weights,
)
from logitbook.logistic import cross_entropy_gradient
from logitbook.perceptron import visiting_order

Update = Callable[[Array, Array, Array, float], Array]


def sgd_update(w: Weights, phi: RowOrRows, t: LabelOrLabels, eta: Positive) -> Array:
    """One step downhill on a few rows. For one row, w - eta (p - t) phi."""
    if phi.ndim == 1:  # one row is a table of one
        phi, t = np.atleast_2d(phi), np.atleast_1d(t)
    return w - eta * cross_entropy_gradient(w, phi, t)


def train_sgd(
    phi: Features,
    t: Labels,
    eta: Positive = 0.1,
    decay: Share = 0.9,
    epochs: Count = 50,
    rng: Shuffler = None,
    start: StartingWeights = None,
    batch: PositiveCount = 1,
    update: Update = sgd_update,
) -> Array:
    """The weights at the start and after each epoch, a row each."""
    w = np.zeros(phi.shape[1]) if start is None else start
    history = [w.copy()]
    for _ in range(epochs):
        order = visiting_order(len(t), rng)
        rows, labels = phi[order], t[order]
        for i in range(0, len(t), batch):
            w = update(w, rows[i : i + batch], labels[i : i + batch], eta)
        eta = eta * decay
        history.append(w.copy())
    return np.array(history)
