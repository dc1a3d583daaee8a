"""A panel: fixed axes, a backdrop that matplotlib draws once, and room for moving marks."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.colours import ColourScale

if TYPE_CHECKING:
    from logitbook.labs.engine.marks import Mark

WIDTH, HEIGHT = 300, 250  # in points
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

    def share(self, values: Any) -> Array:
        """How far along the axis each value lies: 0 at `low`, 1 at `high`."""
        forward = SCALES[self.scale][0]
        start, end = forward(self.low), forward(self.high)
        return (forward(np.asarray(values, dtype=float)) - start) / (end - start)

    def holds(self, values: Any) -> Array:
        return (np.asarray(values) >= self.low) & (np.asarray(values) <= self.high)


@dataclass(frozen=True, eq=False)
class Panel:
    """One set of axes in a lab.

    `description` says what it shows, for a reader who cannot see it. `backdrop(ax)` draws what
    never moves. `key` maps labels to sample marks. `drag` names the two sliders that pointing
    at the panel sets; `toggles` maps each checkbox that a click flips to its place along x.
    """

    name: str
    title: str
    description: str
    x: Axis
    y: Axis
    backdrop: Callable[[Any], object] | None = None
    colour_bar: ColourScale | None = None
    key: Mapping[str, Mark] = field(default_factory=dict)
    drag: tuple[str, str] | None = None
    toggles: Mapping[str, float] = field(default_factory=dict)
    square: bool = False
    left_margin: float = 50

    @cached_property
    def box(self) -> tuple[float, float, float, float]:
        """The axes' left, top, width and height, in points."""
        width, height = WIDTH - self.left_margin - (62 if self.colour_bar else 14), HEIGHT - 48.0
        if self.square:
            width = height = min(width, height)
        return self.left_margin, HEIGHT - 40 - height, width, height

    def grid(self, size: int) -> tuple[Array, Array]:
        """x and y at size-by-size points that span the (linear) axes, as a Raster expects."""
        x, y = (np.linspace(axis.low, axis.high, size) for axis in (self.x, self.y))
        across, up = np.meshgrid(x, y)
        return across, up

    def holds(self, x: Any, y: Any) -> Array:
        return self.x.holds(x) & self.y.holds(y)

    def place(self, x: Any, y: Any) -> Array:
        """Rows of whole-number SVG coordinates."""
        across, down = self.x.share(x), 1 - self.y.share(y)
        shares = np.empty((max(across.size, down.size) if across.size else 0, 2))
        shares[:, 0], shares[:, 1] = across.ravel(), down.ravel()
        if shares.size and not np.abs(shares).max() < FAR:
            shares = np.nan_to_num(shares, nan=FAR, posinf=1e300, neginf=-1e300)
            shares /= np.maximum(np.abs(shares).max(axis=1, keepdims=True) / FAR, 1)
        return (shares * (self.box[2] * UNITS, self.box[3] * UNITS)).round().astype(np.int32)
