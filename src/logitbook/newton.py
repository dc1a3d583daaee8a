"""Chapter 11: Newton's method, and the standard errors that come with it."""

import contextlib

import numpy as np

from logitbook.core.validation import (
    Array,
    Cases,
    Features,
    Labels,
    Penalty,
    PositiveCount,
    Weights,
    require_bias_last,
)
from logitbook.logistic import cross_entropy_gradient, sigmoid

BLOCK = 2048  # rows, which fit in the processor's cache


def hessian(w: Weights, phi: Features) -> Array:
    """The curvature of the cross-entropy: the mean of p (1 - p) phi phi^T."""
    p = sigmoid(phi @ w)
    return (p * (1 - p) * phi.T) @ phi / len(phi)


def _evened(curvature: Array) -> tuple[Array, Array, float]:
    """The matrix in units that give it a diagonal of ones, those units, and its flattest part."""
    size = np.sqrt(curvature.diagonal()) + 1e-150
    even = curvature / size / size[:, None]
    try:
        return even, size, np.linalg.cholesky(even).diagonal().min()
    except np.linalg.LinAlgError:
        return even, size, 0.0


def solve(curvature: Array, slope: Array) -> Array:
    """np.linalg.solve, but it refuses a bowl that is flat, within rounding, in some direction."""
    even, size, flattest = _evened(curvature)
    if not flattest > 3e-7:
        raise np.linalg.LinAlgError(
            "The bowl is flat in some direction, to within rounding. One feature may be a "
            "combination of the others, or the features may need standardising."
        )
    return (np.linalg.solve(even, (slope.T / size).T).T / size).T


def inverse(curvature: Array) -> Array:
    """np.linalg.inv, with the check that `solve` makes."""
    return solve(curvature, np.eye(len(curvature)))


def newton_step(w: Weights, phi: Features, t: Labels, lam: Penalty = 0) -> Array:
    """The weights one step on: the bottom of the bowl with this gradient and curvature."""
    penalty = np.diag([lam] * (len(w) - 1) + [0])  # the bias, last, is not penalised
    gradient = cross_entropy_gradient(w, phi, t) + penalty @ w
    curvature = hessian(w, phi) + penalty
    return w - solve(curvature, gradient)


def standard_errors(w: Weights, phi: Features) -> Array:
    """How far each fitted, unpenalised weight typically is from the true one."""
    covariance = inverse(len(phi) * hessian(w, phi))
    return np.sqrt(np.diag(covariance))


def newton_fit(
    phi: Features, t: Labels, lam: Penalty = 0, steps: PositiveCount = 100, counts: Cases = None
) -> Array:
    """The weights with the least cross-entropy (plus an L2 penalty, if lam is above 0).

    `counts` says how many cases each row stands for.
    """
    require_bias_last(phi, lam)
    cases = len(t) if counts is None else counts.sum()
    root = np.sqrt(cases * lam) * np.diag([1.0] * (phi.shape[1] - 1) + [0])
    sample = phi[:: len(phi) // 256 + 1]
    if _evened(sample.T @ sample + root**2)[2] > 1e-3:
        return _from_a_good_start(phi, t, counts, root**2, steps)
    basis = _distinct_directions(np.vstack([phi, root]))
    penalty = (root @ basis).T @ (root @ basis)
    return basis @ _from_a_good_start(phi @ basis, t, counts, penalty, steps)


def _from_a_good_start(
    phi: Array, t: Array, counts: Array | None, penalty: Array, steps: int
) -> Array:
    """With many rows, a fit to some of them saves about half of the steps. It may fail."""
    zeros, some = np.zeros(phi.shape[1]), slice(None, None, 17)
    if len(phi) > 2000 * phi.shape[1] and counts is None:
        with contextlib.suppress(ValueError):
            start = settle(zeros, phi[some].copy(), t[some], None, penalty / some.step, steps=12)
            return settle(start, phi, t, None, penalty, steps=min(steps, 12))
    return settle(zeros, phi, t, counts, penalty, steps=steps)


def _distinct_directions(phi: Array) -> Array:
    """Mixtures of the columns that are at right angles, as timestamps and the ones are not."""
    upper = np.asarray(np.linalg.qr(phi, mode="r"))
    if np.any(np.abs(np.diagonal(upper)) <= 1e-12 * np.linalg.norm(upper, axis=0)):
        raise ValueError(
            "One feature is a combination of the others, to within rounding, so there is no one "
            "best fit. Leave it out, or use a penalty."
        )
    return np.linalg.inv(upper)


def total_curvature(phi: Array, p: Array, counts: Array | None) -> Array:
    """`hessian` times the number of cases, a block at a time, which is quicker for many rows."""
    spread = np.sqrt(p * (1 - p) if counts is None else counts * p * (1 - p))
    total = np.zeros((phi.shape[1], phi.shape[1]))
    for start in range(0, len(phi), BLOCK):
        scaled = spread[start : start + BLOCK] * phi[start : start + BLOCK].T
        total += scaled @ scaled.T
    return total


def settle(
    w: Array,
    phi: Array,
    t: Array,
    counts: Array | None,
    penalty: Array,
    offset: Array | float = 0,
    steps: int = 100,
) -> Array:
    """Newton's steps from w, none overshooting, until the scores phi @ w + offset are still."""

    def misses(p: Array) -> Array:
        return p - t if counts is None else counts * (p - t)

    z = phi @ w + offset
    p = sigmoid(z)
    for _ in range(steps):
        try:
            step = -solve(total_curvature(phi, p, counts) + penalty, misses(p) @ phi + penalty @ w)
        except np.linalg.LinAlgError:
            break
        change = phi @ step
        move = np.abs(change).max()
        if move < 1e-4:
            return w + step
        length = 2.0 if move > 1 else 1.0  # far from the bottom, Newton's step tends to fall short
        while True:
            new_w, new_z = w + length * step, z + length * change
            p = sigmoid(new_z)
            if length * move <= 1 or misses(p) @ change + new_w @ penalty @ step <= 0:
                break
            length /= 2
        w, z = new_w, new_z
    if np.isnan(phi).any() or np.isnan(t).any():
        cause = ": the data have gaps (nan). Leave those rows out."
    elif np.ptp(t) == 0:
        cause = f": every label is {t[0]:g}, and a fit needs both classes."
    elif not penalty.any() and np.all((2 * t - 1) * z > 0):
        cause = ": the classes are separable, so the weights would grow for ever. Use a penalty."
    else:
        cause = f" in {steps:,} steps or fewer. Some of the rows may be separable."
    raise ValueError(f"Newton's method did not settle{cause}")
