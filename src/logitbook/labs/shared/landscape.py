"""The error surface in three dimensions, as a stack of its contours that the reader turns."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import (
    Axis,
    Kept,
    Layers,
    Line,
    Mark,
    Panel,
    Points,
    Slider,
    Text,
    regions,
    term,
)
from logitbook.labs.shared.ground import Ground
from logitbook.style import GREY

LAYERS, ALPHA = 32, 0.7
LEVELS = np.arange(LAYERS) / LAYERS
SIDE, RISE = 1.56, 0.95  # the ground's side and the height of an error of 1, in the panel's units
TURN = Slider("turn", "turn (°)", -180, 180, 55, whole=True)
TILT = Slider("tilt", "tilt (°)", 10, 90, 30, whole=True)


def landscape_panel(description: str, **options: Any) -> Panel:
    axes = Axis("", -1.5, 1.5), Axis("", -1.25, 1.25)
    title = "The landscape (drag to turn)"
    return Panel(
        "landscape", title, description, *axes, turns=("turn", "tilt"), bare=True, **options
    )


@dataclass(frozen=True)
class View:
    """`ground`, turned anticlockwise by `turn` degrees and seen from `tilt` degrees above."""

    ground: Ground
    turn: float
    tilt: float

    def project(self, across: Any, up: Any, height: Any) -> tuple[Array, Array]:
        """From shares of the way across and up the map, to the picture."""
        turn, tilt = np.radians([self.turn, self.tilt])
        east, north = SIDE * (np.asarray(across) - 0.5), SIDE * (np.asarray(up) - 0.5)
        away = east * np.sin(turn) + north * np.cos(turn)
        rise = RISE * (np.asarray(height) - 0.45)
        return east * np.cos(turn) - north * np.sin(turn), away * np.sin(tilt) + rise * np.cos(tilt)

    def place(self, a: Any, b: Any, height: Any) -> tuple[Array, Array]:
        return self.project(self.ground.panel.x.share(a), self.ground.panel.y.share(b), height)

    def sees(self, a: Any, b: Any, height: Any) -> Array:
        """Whether no higher ground stands between each place and the eye."""
        turn, tilt = np.radians([self.turn, self.tilt])
        panel, heights = self.ground.panel, self.ground.heights
        nearer = np.linspace(0.1, 1.19, 50)[:, None] ** 2  # up to a diagonal, and closest nearby
        across = panel.x.share(a) - nearer * np.sin(turn)
        up = panel.y.share(b) - nearer * np.cos(turn)
        row, column = (
            (np.clip(s, 0, 1) * (len(heights) - 1)).round().astype(int) for s in (up, across)
        )
        over_ground = (np.abs(across - 0.5) <= 0.5) & (np.abs(up - 0.5) <= 0.5)
        sight = height + nearer * SIDE / RISE * np.tan(tilt)
        return ~np.any(over_ground & (heights[row, column] > sight + 0.5 / LAYERS), axis=0)

    def marker(self, sample: Points, a: float, b: float, height: float) -> Points:
        """Hollow where it is behind the ground."""
        (x, y), (is_seen,) = self.place(a, b, height), self.sees(a, b, height)
        return replace(sample, x=x, y=y, colour=sample.colour if is_seen else None)

    @property
    def scenery(self) -> Kept:
        return _scenery(self)


@lru_cache(maxsize=2)
def _layers(ground: Ground) -> tuple[Array, list[list[int]]]:
    return regions(ground.heights, LEVELS)


@lru_cache(maxsize=2)
def _scenery(view: View) -> Kept:
    """Seen from above, a higher layer is never behind a lower one, so they go in that order."""
    scale, (outlines, offsets) = view.ground.panel.colour_bar, _layers(view.ground)
    assert scale
    heights = np.repeat(LEVELS, [ends[-1] - ends[0] for ends in offsets])
    x, y = view.project(outlines[:, 0], outlines[:, 1], heights)
    colours = [scale.colours[band] for band in scale.bands(LEVELS + 0.5 / LAYERS)]
    layers = Layers(x, y, offsets, colours, [0.2] * LAYERS, ALPHA)
    return Kept([*_height_axis(view), layers, *_ground_axes(view)])


def _ground_axes(view: View) -> list[Mark]:
    """Along the two nearest edges."""
    turn, panel = np.radians(view.turn), view.ground.panel
    marks: list[Mark] = []
    for axis, faces, order in [(panel.x, np.cos(turn), 1), (panel.y, np.sin(turn), -1)]:
        beside = 0.5 - np.copysign(0.6, faces)
        for value, text in [(-8, term(-8)), (0, axis.label), (8, term(8))]:
            across, up = (axis.share(value), beside)[::order]
            x, y = view.project(across, up, 0)
            marks.append(Text(float(x), float(y) - 0.03, text, size=10 if value else 13))
    return marks


def _height_axis(view: View) -> list[Mark]:
    """At the corner furthest to the left, unless the view is too steep to show heights."""
    if view.tilt > 70:
        return []
    corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    across, up = min(corners, key=lambda corner: float(view.project(corner[0], corner[1], 0)[0]))
    x, y = view.project([across] * 3, [up] * 3, [0, 0.5, 1])
    ticks = [
        Text(x[0] - 0.04, at, text, align="right", size=10)
        for at, text in zip(y, ["0", "0.5", "1"], strict=True)
    ]
    return [Line(x, y, GREY, 1), *ticks, Text(x[0] - 0.1, y[2] + 0.13, "error")]
