"""Contour maps that follow the data. contourpy, which matplotlib also uses, traces them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.axes import Viewport
from logitbook.labs.engine.colours import ColourScale
from logitbook.labs.engine.marks import Element, Layers, Mark, Text
from logitbook.style import INK

LINE_WIDTH, LABEL_SIZE = 0.3, 9.5
LABEL_ROOM = 0.07  # of the panel, between a label and the edge or another label


def regions(heights: Array, levels: Iterable[float]) -> tuple[Array, list[list[int]]]:
    """The outlines of the ground above each level, and their offsets, as `Layers` takes them.

    The outlines' rows are shares of the way across and up the grid.
    """
    from contourpy import contour_generator  # the browser fetches it when it is first needed

    tracer: Any = contour_generator(z=heights, fill_type="ChunkCombinedOffset")
    traced, offsets, start = [], [], 0
    for level in levels:
        (vertices,), (ends,) = tracer.filled(level or -np.inf, np.inf)  # an error may be just 0
        offsets.append([start] if ends is None else (start + ends).tolist())
        traced += [] if vertices is None else [vertices]
        start = offsets[-1][-1]
    outlines = np.concatenate(traced)
    kept = _corners(outlines, offsets)
    shares = outlines[kept] / np.subtract(heights.shape[::-1], 1)
    return shares, [kept.searchsorted(ends).tolist() for ends in offsets]


def _corners(outlines: Array, offsets: list[list[int]]) -> Array:
    """The vertices that are not along the grid's straight edges, as most are."""
    is_level = outlines[1:] == outlines[:-1]
    is_straight = is_level[1:] & is_level[:-1]
    keep = np.ones(len(outlines) + 1, dtype=bool)
    keep[1:-2] = ~(is_straight[:, 0] | is_straight[:, 1])
    starts = np.concatenate(offsets)
    keep[starts] = keep[starts - 1] = True
    return np.flatnonzero(keep[:-1])


@dataclass(frozen=True, eq=False)
class Contours:
    """A map of `heights` at the points (`x`, `y`) of `Panel.grid`, with labelled lines."""

    x: Array
    y: Array
    heights: Array
    scale: ColourScale

    def svg(self, view: Viewport) -> list[Element]:
        scale, levels = self.scale, self.scale.levels[:-1]
        outlines, offsets = regions(self.heights, levels)
        x, y = view.x.at(outlines[:, 0]), view.y.at(outlines[:, 1])
        widths = [LINE_WIDTH * (level in scale.ticks) for level in levels]
        marks: list[Mark] = [Layers(x, y, offsets, scale.colours, widths, scale.alpha)]
        # A label would hide the small loop round a bottom.
        least = self.heights.min() + 0.01
        labelled = {
            level: slice(ends[0], ends[-1])
            for level, ends in zip(levels, offsets, strict=True)
            if level in scale.ticks and level > least
        }
        for level, spot in _spots(outlines, labelled).items():
            marks.append(Text(x[spot], y[spot], f"{level:g}", size=LABEL_SIZE))
        return [part for mark in marks for part in mark.svg(view)]

    def draw(self, ax: Any) -> None:
        grid, scale = (self.x, self.y), self.scale
        shown = np.clip(self.heights, scale.levels[0], scale.levels[-1])
        ax.contourf(*grid, shown, scale.levels, alpha=scale.alpha, **scale.for_matplotlib())
        lines = ax.contour(*grid, self.heights, scale.ticks, colors=INK, linewidths=LINE_WIDTH)
        ax.clabel(lines, fmt="%g", fontsize=LABEL_SIZE)


def _spots(outlines: Array, lines: dict[float, slice]) -> dict[float, int]:
    """A vertex for each line's label: with room, and far from the middle, where paths run."""
    across, up = outlines.T - 0.5
    has_room = np.maximum(np.abs(across), np.abs(up)) < 0.5 - LABEL_ROOM
    merit = has_room * (1 + across**2 + up**2 + up / 6)
    spots = {}
    for level, line in lines.items():
        if merit[line].any():
            spot = spots[level] = line.start + int(merit[line].argmax())
            merit *= (across - across[spot]) ** 2 + (up - up[spot]) ** 2 > (2.2 * LABEL_ROOM) ** 2
    return spots
