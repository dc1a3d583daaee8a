"""Chapter 12: softmax regression. W has a row for each feature and a column for each class."""

import numpy as np

from logitbook.core.validation import Array, Features, OneHot, Penalty, Scores, WeightTable


def softmax(z: Scores) -> Array:
    """Probabilities from scores, with a score for each class along the last axis."""
    raised = np.exp(z - z.max(axis=-1, keepdims=True))  # at most e^0, so it cannot overflow
    return raised / raised.sum(axis=-1, keepdims=True)


def softmax_loss(W: WeightTable, phi: Features, T: OneHot) -> float:
    """The cross-entropy: the mean of -log(the probability given to the true class)."""
    z = phi @ W
    return np.mean(np.logaddexp.reduce(z, axis=1) - np.sum(T * z, axis=1))


def softmax_gradient(W: WeightTable, phi: Features, T: OneHot, lam: Penalty = 0) -> Array:
    """The mean of (p - t) phi for each class, plus the pull of an L2 penalty."""
    gradient = phi.T @ (softmax(phi @ W) - T) / len(T)
    gradient[:-1] += lam * W[:-1]  # the biases, in the last row, are not penalised
    return gradient
