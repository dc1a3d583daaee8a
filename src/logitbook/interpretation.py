"""Chapter 13: reading a model in log-odds, and in probabilities."""

from collections.abc import Sequence

import numpy as np

from logitbook.core.validation import (
    Array,
    ColumnNumber,
    Features,
    Number,
    Uncertain,
    Weights,
    Words,
)
from logitbook.logistic import sigmoid


def log_odds(p: Uncertain) -> Array:
    """The score that goes with the probability p. It undoes `sigmoid`."""
    return np.log(p / (1 - p))


def average_probability(w: Weights, phi: Features, j: ColumnNumber, value: Number) -> float:
    """The mean probability, if feature j were `value` in every row and the rest stayed."""
    changed = phi.copy()
    changed[:, j] = value
    return np.mean(sigmoid(changed @ w))


def indicators(words: Words, categories: Sequence[str]) -> Array:
    """A column for each category: 1 in its rows, 0 in the others, and nan where a word is ""."""
    columns = np.column_stack([words == category for category in categories]).astype(float)
    columns[words == ""] = np.nan
    return columns
