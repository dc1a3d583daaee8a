"""Chapter 14: how sure a fit is: p-values, the deviance, and intervals from the likelihood.

All of it is for fits with no penalty. `counts` says how many cases each row stands for.
"""

import math

import numpy as np

from logitbook.core.validation import (
    Array,
    Cases,
    ColumnNumber,
    Features,
    Labels,
    NonNegative,
    Numbers,
    PositiveCount,
    Weights,
)
from logitbook.logistic import sigmoid
from logitbook.newton import inverse, settle, total_curvature

Z_95 = 1.959963984540054  # 95% of the normal curve lies within this many standard errors


def p_value(z: Numbers) -> Array:
    """The share of the normal curve that is further from zero than z, on either side."""
    return np.vectorize(math.erfc)(np.abs(z) / math.sqrt(2))[()]


def deviance(w: Weights, phi: Features, t: Labels, counts: Cases = None) -> float:
    """Minus twice the log-likelihood: twice the cross-entropy, summed over the cases."""
    wrongness = (1 - 2 * t) * (phi @ w)
    costs = np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))
    return 2 * float(np.sum(costs if counts is None else counts * costs))


def aic(deviance: NonNegative, weights: PositiveCount) -> float:
    """The deviance, plus 2 for each weight. Between fits to the same rows, lower is better."""
    return deviance + 2 * weights


def likelihood_ratio_test(drop: NonNegative, added: PositiveCount) -> float:
    """The chance that `added` useless weights would lower the deviance by `drop` or more."""
    if drop == 0:
        return 1.0
    # The tail of the chi-squared curve gains a term for every two weights.
    chance = float(p_value(math.sqrt(drop))) if added % 2 else 0.0
    for k in np.arange(added % 2, added, 2) / 2:
        chance += math.exp(k * math.log(drop / 2) - drop / 2 - math.lgamma(k + 1))
    return min(chance, 1.0)


def profile_interval(
    w: Weights, phi: Features, t: Labels, j: ColumnNumber, counts: Cases = None
) -> tuple[float, float]:
    """The 95% interval of weight j of the best fit w, from the likelihood itself.

    At its ends, the best fit with weight j held there has a deviance higher by 1.96 squared.
    """
    free = np.arange(len(w)) != j
    others, no_penalty = phi[:, free], np.zeros((len(w) - 1, len(w) - 1))
    goal = deviance(w, phi, t, counts) + Z_95**2

    def end(side: int) -> float:
        v, near, far = w, 0.0, np.inf
        for _ in range(200):
            p = sigmoid(phi @ v)
            excess = deviance(v, phi, t, counts) - goal
            if abs(excess) < 1e-7:
                return float(v[j])
            here = side * (v[j] - w[j])
            near, far = (here, far) if excess < 0 else (near, here)
            # The other weights follow weight j along the valley's floor.
            along = inverse(total_curvature(phi, p, counts))[j]
            rise = 2 * side * (p - t) @ (phi[:, j] if counts is None else counts * phi[:, j])
            there = here - excess / rise if here else math.sqrt(along[j])
            if not near < there < min(far, 2 * here or np.inf):
                there = min((near + far) / 2, 2 * here)
            v = v + side * (there - here) * along / along[j]
            if free.any():
                v[free] = settle(v[free], others, t, counts, no_penalty, v[j] * phi[:, j])
        raise ValueError("The interval's end was not found. Is w the best fit to these rows?")

    return end(-1), end(1)
