"""Chapter 3: slopes by finite differences, and gradient descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logitbook.core.validation import Array, Count, Inputs, Labels, Number, Numbers, Positive
from logitbook.curves import curve

Function = Callable[[Any], Any]
Error = Callable[[Any, Any], Any]
Step = Callable[[Error, Any, Any, float, float], tuple[Any, Any]]


def forward_difference(f: Function, x: Number, h: Positive) -> float:
    """The slope of f at x, estimated from a step of h ahead."""
    return (f(x + h) - f(x)) / h


def central_difference(f: Function, x: Number, h: Positive) -> float:
    """The slope of f at x, estimated from a step of h to each side."""
    return (f(x + h) - f(x - h)) / (2 * h)


def exact_slope(x: Inputs, y: Labels, a: Number, b: Number) -> float:
    """The slope of the squared error along a, by calculus."""
    p = curve(x, a, b)
    return np.mean(2 * (y - p) * p * (1 - p) * x)


def slopes(error: Error, a: Numbers, b: Numbers, h: Positive = 1e-5) -> tuple[Any, Any]:
    """The slopes of error(a, b) along a and along b, by forward differences."""
    here = error(a, b)
    slope_a = (error(a + h, b) - here) / h
    slope_b = (error(a, b + h) - here) / h
    return slope_a, slope_b


def descent_step(
    error: Error, a: Numbers, b: Numbers, alpha: Positive, beta: Positive
) -> tuple[Any, Any]:
    """One step downhill from (a, b), at the rate alpha for a and beta for b."""
    slope_a, slope_b = slopes(error, a, b)
    return a - alpha * slope_a, b - beta * slope_b


def descend(
    error: Error,
    a: Numbers,
    b: Numbers,
    alpha: Positive = 2.0,
    beta: Positive = 2.0,
    steps: Count = 100,
    step: Step = descent_step,
) -> Array:
    """The path of the descent: a row (a, b) for the start and each step."""
    path = [(a, b)]
    for _ in range(steps):
        a, b = step(error, a, b, alpha, beta)
        path.append((a, b))
    return np.array(path)
