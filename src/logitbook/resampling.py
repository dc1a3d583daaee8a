"""Chapters 14 and 15: fitting again on other rows, to see how much is luck."""

from collections.abc import Callable

import numpy as np

from logitbook.core.validation import (
    Array,
    Features,
    Folds,
    Inputs,
    Labels,
    Penalty,
    PositiveCount,
    Seed,
)
from logitbook.newton import newton_fit


def bootstrap(
    statistic: Callable[[Array], float],
    n: PositiveCount,
    rounds: PositiveCount = 1000,
    seed: Seed = 0,
) -> Array:
    """statistic(rows) for many resamples of n rows. It is nan where there is no answer."""
    rng = np.random.RandomState(seed)
    values = []
    for _ in range(rounds):
        rows = rng.randint(n, size=n)  # some rows come twice or more, and some not at all
        try:
            values.append(statistic(rows))
        except ValueError:  # which is how newton_fit says that there is no best fit
            values.append(np.nan)
    return np.array(values)


def held_out_scores(phi: Features, t: Labels, folds: Folds = 10, lam: Penalty = 0) -> Array:
    """Each row's score, from a model that was fitted without that row's fold."""
    scores = np.zeros(len(t))
    for turn in range(folds):
        held_out = np.arange(len(t)) % folds == turn
        w = newton_fit(phi[~held_out], t[~held_out], lam)
        scores[held_out] = phi[held_out] @ w
    return scores


def point_losses(z: Inputs, t: Labels) -> Array:
    """What each point pays for its score z. Their mean is the cross-entropy."""
    return np.logaddexp(0, z) - t * z
