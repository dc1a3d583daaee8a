"""Numbers as a person wants to read them."""

import math
from numbers import Integral

import numpy as np


def rounded(value: float) -> str:
    """At most four digits that count, as text that `float` can read, or else "none"."""
    size = abs(value)
    if isinstance(value, Integral) or 1000 <= size < 1e7 or not size:
        return str(round(value))
    if not math.isfinite(value):
        return "none"
    if 1e-5 <= size < 1000:
        digits = 4 if size >= 0.1 else 3 if size >= 0.001 else 2
        return np.format_float_positional(value, digits, fractional=False, trim="-")
    return np.format_float_scientific(value, 1, trim="-", exp_digits=1)


def term(value: float) -> str:
    """For a formula, with a true minus sign."""
    return rounded(value).replace("-", "−")


def factor(value: float) -> str:
    """For a place after another sign."""
    return f"({term(value)})" if value < 0 else term(value)


def count(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"
