"""An error or a loss over two parameters: its map, its lowest place, and its shape at a point."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import Contours, Kept, Line, Panel, Sample, contour
from logitbook.style import ORANGE

LOWEST_GROUND = Line(colour=ORANGE, width=1.3)
FINE = 121
CLOSE_UP = np.linspace(-1, 1, 13)
JUST_ABOVE = 0.005
NEAR = 0.01  # to a bottom, to count as being there


def grid_size(data: Sample) -> int:
    """The book's points are mapped once. The reader's are mapped at every move of a drag."""
    return round(np.clip(200 / math.sqrt(len(data)), 33, 61)) if data.own else FINE


@dataclass(frozen=True, eq=False)
class Ground:
    """`height` takes two grids that broadcast. The map has `size` rows and columns."""

    panel: Panel
    height: Callable[[Array, Array], Array]
    size: int = FINE

    def _on(self, across: Array, up: Array) -> Array:
        """At these shares of the way along the panel's axes."""
        return self.height(self.panel.x.at(across)[None, :], self.panel.y.at(up)[:, None])

    @cached_property
    def heights(self) -> Array:
        shares = np.linspace(0, 1, self.size)
        return self._on(shares, shares)

    @cached_property
    def lowest(self) -> float:
        """The least height found on the map, by looking ever more closely round the grid's."""
        heights, across = self.heights, np.linspace(0, 1, self.size)
        up, least = across, heights.min()
        for reach in (0.06, 0.02, 0.006):
            row, column = divmod(int(heights.argmin()), len(across))
            near = reach * CLOSE_UP
            across, up = ((middle + near).clip(0, 1) for middle in (across[column], up[row]))
            heights = self._on(across, up)
            least = min(least, heights.min())
        return float(least)

    @cached_property
    def contours(self) -> Contours:
        assert self.panel.colour_bar
        return Contours(*self.panel.grid(self.size), self.heights, self.panel.colour_bar)

    @cached_property
    def map(self) -> Kept:
        return Kept([self.contours])

    @cached_property
    def lowest_ground(self) -> Kept:
        """A line just above the lowest place, which closes into a loop round a bottom."""
        line = contour(self.panel, self.heights, self.lowest + JUST_ABOVE, LOWEST_GROUND.width)
        return Kept([replace(line, colour=LOWEST_GROUND.colour)])

    def shape_at(self, x: float, y: float) -> tuple[float, bool]:
        """How steep the ground is, and whether it is a bowl whose bottom is very near."""
        h = 1e-3
        near = np.array([[-h, 0, h]])
        (sw, south, se), (west, here, east), (nw, north, ne) = self.height(
            x + near, y + near.T
        ).tolist()
        slope_x, slope_y = (east - west) / (2 * h), (north - south) / (2 * h)
        xx, yy = (east + west - 2 * here) / h**2, (north + south - 2 * here) / h**2
        xy = (ne + sw - nw - se) / (4 * h**2)
        least_bend = (xx + yy) / 2 - math.hypot((xx - yy) / 2, xy)
        to_bottom = math.hypot(yy * slope_x - xy * slope_y, xx * slope_y - xy * slope_x)
        is_bottom = least_bend > 1e-5 and to_bottom < NEAR * (xx * yy - xy**2)
        return math.hypot(slope_x, slope_y), is_bottom
