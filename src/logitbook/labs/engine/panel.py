"""A panel: fixed axes, a backdrop that matplotlib draws once, and room for moving marks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.axes import Axis, Viewport
from logitbook.labs.engine.colours import ColourScale
from logitbook.labs.engine.marks import Mark

WIDTH, HEIGHT = 300, 250  # in points


@dataclass(frozen=True, eq=False)
class Panel:
    """One set of axes in a lab.

    `description` says what it shows, for a reader who cannot see it. `backdrop(ax)` draws what
    never moves. `key` maps labels to sample marks. `drag` names the two sliders that pointing
    at the panel sets, and `turns` two that a drag across it moves; `toggles` maps each checkbox
    that a click flips to its place along x. It is shown only `when` the settings have those
    values. A `bare` panel has no axes drawn, and its marks fill it.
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
    turns: tuple[str, str] | None = None
    toggles: Mapping[str, float] = field(default_factory=dict)
    when: Mapping[str, Any] = field(default_factory=dict)
    bare: bool = False
    square: bool = False
    left_margin: float = 50

    @cached_property
    def box(self) -> tuple[float, float, float, float]:
        """The axes' left, top, width and height, in points."""
        if self.bare:
            return 0, 0, WIDTH, HEIGHT
        right, height = WIDTH - (60 if self.colour_bar else 14), HEIGHT - 48.0
        left = min(right - height, 62) if self.square else self.left_margin
        return left, HEIGHT - 40 - height, height if self.square else right - left, height

    @cached_property
    def viewport(self) -> Viewport:
        return Viewport(self.x, self.y, *self.box[2:])

    def grid(self, size: int) -> tuple[Array, Array]:
        """x and y at size-by-size points spread evenly over the panel, as a Raster expects."""
        x, y = (axis.at(np.linspace(0, 1, size)) for axis in (self.x, self.y))
        across, up = np.meshgrid(x, y)
        return across, up

    def holds(self, x: Any, y: Any) -> Array:
        return self.x.holds(x) & self.y.holds(y)
