"""Chapter 11: Newton's method, and the standard errors that come with it."""

import numpy as np

from logitbook.core.validation import Array, Features, Labels, NonNegative, PositiveCount, Weights
from logitbook.logistic import cross_entropy_gradient, sigmoid


def hessian(w: Weights, phi: Features) -> Array:
    """The curvature of the cross-entropy: the mean of p (1 - p) phi phi^T."""
    total = np.zeros((len(w), len(w)))
    for start in range(0, len(phi), 4096):  # a block of rows fits in the processor's cache
        rows = phi[start : start + 4096]
        p = sigmoid(rows @ w)
        scaled = np.sqrt(p * (1 - p)) * rows.T
        total += scaled @ scaled.T
    return total / len(phi)


def solve(curvature: Array, slope: Array) -> Array:
    """np.linalg.solve, but it refuses a bowl that is flat, within rounding, in some direction."""
    size = np.sqrt(np.diag(curvature)) + 1e-150  # rescale, so that the units do not matter
    even = curvature / np.outer(size, size)
    if np.diag(np.linalg.cholesky(even)).min() < 3e-7:
        raise np.linalg.LinAlgError("The bowl is flat in some direction, so it has no one bottom.")
    return np.linalg.solve(even, slope / size) / size


def newton_step(w: Weights, phi: Features, t: Labels, lam: NonNegative = 0) -> Array:
    """The weights one step on from w: the bottom of the bowl with this slope and curvature."""
    penalty = np.diag([lam] * (len(w) - 1) + [0])  # the bias, last, is not penalised
    slope = cross_entropy_gradient(w, phi, t) + penalty @ w
    curvature = hessian(w, phi) + penalty
    return w - solve(curvature, slope)


def newton_fit(phi: Features, t: Labels, lam: NonNegative = 0, steps: PositiveCount = 100) -> Array:
    """The weights with the least cross-entropy (plus an L2 penalty, if lam is above 0)."""

    def uphill(w: Array, step: Array) -> bool:
        return cross_entropy_gradient(w, phi, t) @ step + lam * w[:-1] @ step[:-1] > 0

    w = np.zeros(phi.shape[1])
    for _ in range(steps):
        try:
            step = newton_step(w, phi, t, lam) - w
        except np.linalg.LinAlgError:
            break
        move = np.abs(phi @ step).max()  # the largest change in any score
        if move < 1e-4:
            return w + step
        length = 2.0 if move > 1 else 1.0  # far from the bottom, Newton's step tends to fall short
        while length * move > 1 and uphill(w + length * step, step):
            length /= 2
        w = w + length * step
    raise ValueError(
        "Newton's method did not settle. The classes may be separable, "
        "or one feature may be a combination of the others."
    )


def standard_errors(w: Weights, phi: Features) -> Array:
    """How far each fitted, unpenalised weight would typically move with a fresh sample."""
    covariance = np.linalg.inv(len(phi) * hessian(w, phi))
    return np.sqrt(np.diag(covariance))
