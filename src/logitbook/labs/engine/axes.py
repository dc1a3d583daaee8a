"""Where data lands on a panel: its axes, their scales, and the box that they span."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from logitbook.core.validation import Array

UNITS = 10  # marks are placed in tenths of a point, since whole numbers are quick to write out
FAR = 1e5  # in panel widths; beyond this, coordinates would overflow 32 bits

SCALES: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "linear": (lambda v: v, lambda v: v),
    "log": (lambda v: np.log(np.maximum(v, 1e-300)), np.exp),
    "asinh": (np.arcsinh, np.sinh),  # linear near zero and logarithmic far from it
}


@dataclass(frozen=True)
class Axis:
    """`ticks` lists values, or maps each to its label. A log or asinh axis needs them."""

    label: str
    low: float
    high: float
    scale: str = "linear"
    ticks: Sequence[float] | Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        axis = f"The axis {self.label!r}"
        if self.scale not in SCALES:
            raise ValueError(f"{axis} has the scale {self.scale!r}. Use one of {list(SCALES)}.")
        if self.scale != "linear" and self.ticks is None:
            raise ValueError(f"{axis} needs `ticks`, since its scale is {self.scale}.")
        if self.low == self.high or (self.scale == "log" and min(self.low, self.high) <= 0):
            raise ValueError(f"{axis} cannot be {self.scale} from {self.low:g} to {self.high:g}.")

    @cached_property
    def _span(self) -> tuple[float, float]:
        start, end = (float(SCALES[self.scale][0](each)) for each in (self.low, self.high))
        return start, end - start

    def share(self, values: Any) -> Array:
        """How far along the axis each value lies: 0 at `low`, 1 at `high`."""
        start, length = self._span
        return (SCALES[self.scale][0](np.asarray(values, dtype=float)) - start) / length

    def at(self, shares: Any) -> Array:
        """The value at each share of the way along the axis."""
        start, length = self._span
        return SCALES[self.scale][1](start + np.asarray(shares) * length)

    def holds(self, values: Any) -> Array:
        least, most = sorted([self.low, self.high])  # an axis may run backwards
        return (np.asarray(values) >= least) & (np.asarray(values) <= most)

    def around(self, values: Array) -> Axis:
        """A linear axis, made long enough to hold `values` too."""
        low, high = min(self.low, values.min()), max(self.high, values.max())
        margin = (high - low) / 20
        return replace(self, low=low - margin, high=high + margin, ticks=None)


@dataclass(frozen=True, eq=False)
class Viewport:
    """Two axes across a box of `width` by `height` points."""

    x: Axis
    y: Axis
    width: float
    height: float

    def place(self, x: Any, y: Any) -> Array:
        """Rows of whole-number SVG coordinates."""
        across, down = self.x.share(x), 1 - self.y.share(y)
        shares = np.empty((max(across.size, down.size) if across.size else 0, 2))
        shares[:, 0], shares[:, 1] = across.ravel(), down.ravel()
        if shares.size and not np.abs(shares).max() < FAR:
            shares = np.nan_to_num(shares, nan=FAR, posinf=1e300, neginf=-1e300)
            shares /= np.maximum(np.abs(shares).max(axis=1, keepdims=True) / FAR, 1)
        return (shares * (self.width * UNITS, self.height * UNITS)).round().astype(np.int32)
