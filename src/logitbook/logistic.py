"""Chapter 5: the logistic model, its loss and its gradient."""

import numpy as np

from logitbook.core.validation import Array, Features, Labels, Numbers, Weights


def sigmoid(z: Numbers) -> Array:
    """The probability 1 / (1 + e^-z) that goes with the score z."""
    return 1.0 / (1.0 + np.exp(np.minimum(-z, 700.0)))  # capped, so that exp cannot overflow


def cross_entropy(w: Weights, phi: Features, t: Labels) -> float:
    """The mean of -log(the probability given to the true label)."""
    z = phi @ w
    return np.mean(np.logaddexp(0, z) - t * z)  # logaddexp(0, z) is log(1 + e^z)


def cross_entropy_gradient(w: Weights, phi: Features, t: Labels) -> Array:
    """The slope of the cross-entropy along each weight: the mean of (p - t) phi."""
    p = sigmoid(phi @ w)
    return (p - t) @ phi / len(t)


def count_wrong(w: Weights, phi: Features, t: Labels) -> int:
    """How many points are on the wrong side of the line. A score of 0 counts as wrong."""
    return int(np.sum((2 * t - 1) * (phi @ w) <= 0))
