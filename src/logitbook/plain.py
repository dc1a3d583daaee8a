"""What the chapters show in place of a quicker function of the same name. Tests hold them equal."""

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import curve
from logitbook.logistic import cross_entropy


def squared_error(x: Array, y: Array, a: float, b: float) -> float:
    """The mean of the squared residuals of one curve."""
    residuals = y - curve(x, a, b)
    return np.mean(residuals**2)


def powers(X: Array, degree: int) -> Array:
    """For two columns x and y: x, y, then x^2, xy, y^2, and so on up to `degree`."""
    x, y = X[:, 0], X[:, 1]
    columns = []
    for total in range(1, degree + 1):
        for power_of_y in range(total + 1):
            columns.append(x ** (total - power_of_y) * y**power_of_y)
    return np.column_stack(columns)


def roc(p: Array, t: Array) -> tuple[Array, Array]:
    """The false-positive rate and the recall at every threshold, from the highest down."""
    rates, recalls = [0.0], [0.0]  # above every p, nothing is flagged
    for threshold in sorted(set(p), reverse=True):
        flagged = p >= threshold
        rates.append(np.mean(flagged[t == 0]))
        recalls.append(np.mean(flagged[t == 1]))
    return np.array(rates), np.array(recalls)


def deviance(w: Array, phi: Array, t: Array) -> float:
    """Minus twice the log-likelihood: twice the cross-entropy, summed over the rows."""
    return 2 * len(t) * cross_entropy(w, phi, t)
