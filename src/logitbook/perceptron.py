"""Chapter 4: the perceptron."""

from collections.abc import Callable

import numpy as np

from logitbook.core.validation import (
    Array,
    Features,
    Point,
    PositiveCount,
    Shuffler,
    Sign,
    Signs,
    Weights,
)

Update = Callable[[Array, Array, float], Array]
Mistakes = list[tuple[int, int, Array]]


def visiting_order(n: PositiveCount, rng: Shuffler = None) -> Array:
    """The rows 0 to n - 1: shuffled by rng, or in order if there is none."""
    return np.arange(n) if rng is None else rng.permutation(n)


def perceptron_update(w: Weights, phi_i: Point, t_i: Sign) -> Array:
    """The weights after a mistake on one point, whose label is +1 or -1."""
    return w + t_i * phi_i


def train_perceptron(
    phi: Features,
    t: Signs,
    cap: PositiveCount = 100,
    rng: Shuffler = None,
    update: Update = perceptron_update,
) -> tuple[Array, Mistakes, bool]:
    """The weights, each mistake as (epoch, row, new w), and whether it halted."""
    w = np.zeros(phi.shape[1])
    mistakes = []
    for epoch in range(1, cap + 1):
        clean = True
        for i in visiting_order(len(t), rng):
            if t[i] * w.dot(phi[i]) <= 0:
                w = update(w, phi[i], t[i])
                mistakes.append((epoch, i, w.copy()))
                clean = False
        if clean:
            return w, mistakes, True
    return w, mistakes, False
