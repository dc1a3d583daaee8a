"""Contour maps that follow the data. contourpy, which matplotlib also uses, traces them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.axes import Viewport
from logitbook.labs.engine.colours import ColourScale
from logitbook.labs.engine.marks import Element, Mark, Sheet, Text
from logitbook.style import INK

LINE_WIDTH, LABEL_SIZE = 0.3, 9.5
LABEL_ROOM = 0.07  # of the panel, between a label and the edge or another label


def regions(heights: Array, levels: Iterable[float]) -> Iterator[tuple[float, Array, Array]]:
    """For each level with ground above it: that level, and the ground's outlines and offsets.

    The outlines' rows are shares of the way across and up the grid, as `Sheet` divides them.
    """
    from contourpy import contour_generator  # the browser fetches it when it is first needed

    across, up = (np.linspace(0, 1, size) for size in heights.shape[::-1])
    tracer = contour_generator(across, up, heights, fill_type="ChunkCombinedOffset")
    for level in levels:
        traced: Any = tracer.filled(level or -np.inf, np.inf)  # an error may be exactly 0
        (outlines,), (offsets,) = traced
        if outlines is not None:
            yield level, *_corners(outlines, offsets)


def _corners(outlines: Array, offsets: Array) -> tuple[Array, Array]:
    """Without the vertices along the grid's straight edges, which are most of them."""
    is_level = outlines[1:] == outlines[:-1]
    is_straight = is_level[1:] & is_level[:-1]
    keep = np.ones(len(outlines), dtype=bool)
    keep[1:-1] = ~(is_straight[:, 0] | is_straight[:, 1])
    keep[offsets[:-1]] = keep[offsets[1:] - 1] = True
    (kept,) = np.nonzero(keep)
    return outlines[kept], np.searchsorted(kept, offsets)


@dataclass(frozen=True, eq=False)
class Contours:
    """A map of `heights` at the points (`x`, `y`) of `Panel.grid`, with labelled lines."""

    x: Array
    y: Array
    heights: Array
    scale: ColourScale

    def svg(self, view: Viewport) -> list[Element]:
        sheets: list[Mark] = []
        labels: list[Mark] = []
        taken: list[Array] = []
        for level, outlines, offsets in regions(self.heights, self.scale.levels[:-1]):
            x, y = view.x.at(outlines[:, 0]), view.y.at(outlines[:, 1])
            colour = self.scale.colours[self.scale.bands(np.array(level))]
            is_tick = level in self.scale.ticks
            sheets.append(Sheet(x, y, offsets, colour, self.scale.alpha, LINE_WIDTH * is_tick))
            # A label would hide the small loop round a bottom.
            is_labelled = is_tick and level > self.heights.min() + 0.01
            if is_labelled and (spot := _spot_for_a_label(outlines, taken)) is not None:
                taken.append(outlines[spot])
                labels.append(Text(x[spot], y[spot], f"{level:g}", size=LABEL_SIZE))
        return [part for mark in sheets + labels for part in mark.svg(view)]

    def draw(self, ax: Any) -> None:
        grid, scale = (self.x, self.y), self.scale
        shown = np.clip(self.heights, scale.levels[0], scale.levels[-1])
        ax.contourf(*grid, shown, scale.levels, alpha=scale.alpha, **scale.for_matplotlib())
        lines = ax.contour(*grid, self.heights, scale.ticks, colors=INK, linewidths=LINE_WIDTH)
        ax.clabel(lines, fmt="%g", fontsize=LABEL_SIZE)


def _spot_for_a_label(outline: Array, taken: list[Array]) -> int | None:
    """Of the vertices with room, the furthest from the middle, where paths usually run."""
    reach = np.abs(outline - 0.5)
    free = np.maximum(*reach.T) < 0.5 - LABEL_ROOM
    for other in taken:
        free &= np.hypot(*(outline - other).T) > 2.2 * LABEL_ROOM
    return (
        int(np.argmax(free * (1 + np.hypot(*reach.T) + outline[:, 1] / 4))) if free.any() else None
    )
