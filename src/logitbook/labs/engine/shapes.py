"""Pictures that several labs build out of marks."""

from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.colours import PROBABILITY
from logitbook.labs.engine.marks import Line, Mark, Points, Raster, Segments, Text
from logitbook.labs.engine.panel import Panel
from logitbook.style import CLASS_0, CLASS_1, CLASS_2, INK, PAGE

CORNER_X, CORNER_Y = np.array([0, 1, 1, 0, 0]), np.array([0, 0, 1, 1, 0])


def class_points(x: Array, y: Array, t: Array, size: float = 6.5) -> list[Mark]:
    """The points of each class (0, 1 and perhaps 2) in that class's colour and marker."""
    return [
        Points(x[t == k], y[t == k], style["color"], style["marker"], size, INK, 0.7)
        for k, style in enumerate([CLASS_0, CLASS_1, CLASS_2])
        if np.any(t == k)
    ]


def ring(x: Any = (), y: Any = (), size: float = 11) -> Points:
    """A ring around each of some points, such as the wrong ones."""
    return Points(x, y, None, "o", size, INK, 1.2)


def trail(x: Array, y: Array, colour: str = INK, width: float = 1.6) -> list[Mark]:
    """A path with a border in the page's colour, so that it stands out on any map."""
    return [Line(x, y, PAGE, width + 3), Line(x, y, colour, width)]


def contour(panel: Panel, values: Array, level: float, width: float = 1) -> Segments:
    """Where `values`, given on `panel.grid`, cross `level`."""
    above = values > level
    count = above[:-1, :-1].astype(np.uint8) + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    row, column = np.nonzero(count % 4)
    corners = values[row[:, None] + CORNER_Y, column[:, None] + CORNER_X]
    # Going round a cell, the level is crossed an even number of times: each pair is a stroke.
    cell, edge = np.nonzero((corners[:, :-1] > level) != (corners[:, 1:] > level))
    along = (level - corners[cell, edge]) / (corners[cell, edge + 1] - corners[cell, edge])
    x = (column[cell] + CORNER_X[edge] + along * np.diff(CORNER_X)[edge]) / (values.shape[1] - 1)
    y = (row[cell] + CORNER_Y[edge] + along * np.diff(CORNER_Y)[edge]) / (values.shape[0] - 1)
    return Segments(panel.x.at(x).reshape(-1, 2), panel.y.at(y).reshape(-1, 2), INK, width)


def probability_map(panel: Panel, p: Array) -> list[Mark]:
    """Pink for 1 and green for 0, with labelled contours so that colour is not the only guide."""
    marks: list[Mark] = [Raster(p, PROBABILITY)]
    # Each label looks for a different part of the panel, so that close contours keep theirs apart.
    for level, spot in [(0.1, (0.4, 0.92)), (0.5, (0.6, 0.08)), (0.9, (0.7, 0.2))]:
        line = contour(panel, p, level, 1.6 if level == 0.5 else 0.6)
        marks.append(line)
        across, up = panel.x.share(line.x.ravel()), panel.y.share(line.y.ravel())
        inside = (abs(across - 0.5) < 0.44) & (abs(up - 0.5) < 0.46)
        if inside.any():
            best = np.where(inside, np.hypot(across - spot[0], up - spot[1]), np.inf).argmin()
            marks.append(Text(line.x.flat[best], line.y.flat[best], f"{level}"))
    return marks


def arrow(panel: Panel, start: Array, end: Array, colour: str = INK, width: float = 2) -> Line:
    """An arrow whose head has one size on the screen, whatever its length."""
    size = np.array(panel.box[2:])
    tail, tip = (size * [panel.x.share(x), panel.y.share(y)] for x, y in (start, end))
    length = np.hypot(*(tip - tail))
    back = (tail - tip) * (min(7 / length, 0.5) if length else 0)
    side = np.array([-back[1], back[0]]) / 2
    x, y = (np.array([tail, tip, tip + back + side, tip, tip + back - side]) / size).T
    return Line(panel.x.at(x), panel.y.at(y), colour, width)
