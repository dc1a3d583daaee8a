"""Chapters 6 and 7: the squared error in terms of weights, plain descent, and the L2 penalty."""

from collections.abc import Callable

import numpy as np

from logitbook.core.validation import (
    Array,
    Count,
    Features,
    Labels,
    Numbers,
    Penalty,
    Positive,
    Weights,
)
from logitbook.logistic import cross_entropy, cross_entropy_gradient, sigmoid


def squared_loss(w: Weights, phi: Features, t: Labels) -> float:
    """Chapter 2's error: the mean of (p - t)^2."""
    return np.mean((sigmoid(phi @ w) - t) ** 2)


def squared_loss_gradient(w: Weights, phi: Features, t: Labels) -> Array:
    """Its slope along each weight: the mean of 2 (p - t) p (1 - p) phi."""
    p = sigmoid(phi @ w)
    return (2 * (p - t) * p * (1 - p)) @ phi / len(t)


def gradient_descent(
    gradient: Callable[[Array], Array], w: Numbers, eta: Positive, steps: Count
) -> Array:
    """The weights at the start and after each step against gradient(w)."""
    path = [w]
    for _ in range(steps):
        w = w - eta * gradient(w)
        path.append(w)
    return np.array(path)


def penalised_loss(w: Weights, phi: Features, t: Labels, lam: Penalty) -> float:
    """The cross-entropy plus an L2 penalty on every weight but the bias, which is last."""
    return cross_entropy(w, phi, t) + lam / 2 * np.sum(w[:-1] ** 2)


def penalised_gradient(w: Weights, phi: Features, t: Labels, lam: Penalty) -> Array:
    """The slope of the penalised loss along each weight."""
    return cross_entropy_gradient(w, phi, t) + lam * np.append(w[:-1], 0)
