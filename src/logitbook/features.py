"""Chapters 6 and 8: from measurements to features, and holding rows out."""

import numpy as np

from logitbook.core.validation import Array, Columns, Pairs, PositiveCount, Reference, Seed, Table


def with_bias(X: Columns) -> Array:
    """The features: the columns of X, and then a column of ones."""
    return np.column_stack([X, np.ones(len(X))])


def standardise(X: Table, reference: Reference) -> Array:
    """Each column of X, in standard deviations from the mean of that column of `reference`."""
    spread = reference.std(axis=0)
    constant = np.ptp(reference, axis=0) == 0  # such a column has no spread to divide by
    return (X - reference.mean(axis=0)) / np.where(constant, 1, spread)


def powers(X: Pairs, degree: PositiveCount) -> Array:
    """For two columns x and y: x, y, then x^2, xy, y^2, and so on up to `degree`."""
    x, y = X.T
    layer, columns = [np.ones(len(X))], []
    for _ in range(degree):
        layer = [x * layer[0]] + [y * column for column in layer]
        columns += layer
    return np.column_stack(columns)


def split(n: PositiveCount, seed: Seed = 0) -> list[Array]:
    """Shuffled row numbers: 60% for training, 20% for validation and 20% for the test."""
    order = np.random.RandomState(seed).permutation(n)
    return np.split(order, [n * 6 // 10, n * 8 // 10])
