"""The moving parts of a picture, in data coordinates.

Each mark turns itself into SVG elements with numpy alone, for live labs, and draws itself with
matplotlib, for still figures.
"""

import base64
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.axes import UNITS, Viewport
from logitbook.labs.engine.colours import ColourScale
from logitbook.style import BLUE, INK, PAGE

Element = tuple[str, dict[str, Any], str]  # tag, attributes, text

# Outlines around a centre, for a radius r; d is the diameter.
MARKERS = {
    "o": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0",
    "s": "m-{r}-{r}h{d}v{d}h-{d}z",
    "^": "m0-{r}l{r} {d}h-{d}z",
    "d": "m0-{r}l{r} {r}l-{r} {r}l-{r}-{r}z",
    "X": "m-{r}-{r}l{d} {d}m0-{d}l-{d} {d}",
}


class Mark(Protocol):
    def svg(self, view: Viewport) -> list[Element]: ...

    def draw(self, ax: Any) -> None: ...


def _paint(colour: str | None) -> str:
    return {INK: "currentColor", PAGE: "var(--lab-page)", None: "none"}.get(colour) or str(colour)


def _each(template: str, places: Array) -> str:
    count = places.size // max(template.count("%d"), 1)
    return (template * count) % tuple(places.ravel().tolist())


def _distinct(places: Array) -> Array:
    """Without the rows that repeat the one before: a settled run has thousands."""
    keep = np.ones(len(places), dtype=bool)
    keep[1:] = (places[1:] != places[:-1]).any(axis=1)
    return places[keep]


@dataclass(frozen=True)
class Line:
    x: Any = ()
    y: Any = ()
    colour: str = BLUE
    width: float = 2
    dashed: bool = False

    def through(self, x: Any, y: Any) -> Line:
        """A line in this style, such as that of an entry in a panel's key."""
        return replace(self, x=x, y=y)

    def outline(self, places: Array) -> str:
        return "M" + _each("%d %d ", _distinct(places)) if len(places) else ""

    def svg(self, view: Viewport) -> list[Element]:
        attributes = {
            "d": self.outline(view.place(self.x, self.y)),
            "fill": "none",
            "stroke": _paint(self.colour),
            "stroke-width": self.width * UNITS,
            "stroke-dasharray": "55 40" if self.dashed else "none",
        }
        return [("path", attributes, "")]

    def vertices(self) -> tuple[Any, ...]:
        return tuple(np.broadcast_arrays(self.x, self.y))

    def draw(self, ax: Any) -> None:
        style = "--" if self.dashed else "-"
        ax.plot(*self.vertices(), style, color=self.colour, linewidth=self.width)


@dataclass(frozen=True)
class Segments(Line):
    """Separate strokes: `x` and `y` have a row (from, to) for each."""

    def outline(self, places: Array) -> str:
        return _each("M%d %d %d %d", places)

    def vertices(self) -> tuple[Any, ...]:
        rows = (np.reshape(values, (-1, 2)).astype(float) for values in (self.x, self.y))
        return tuple(np.insert(row, 2, np.nan, axis=1).ravel() for row in rows)


@dataclass(frozen=True)
class Points:
    """Markers `size` points across. With `scale`, each takes its colour from `values`."""

    x: Any = ()
    y: Any = ()
    colour: str | None = INK
    marker: str = "o"
    size: float = 7
    edge: str | None = None
    edge_width: float = 0.8
    values: Any = None
    scale: ColourScale | None = None

    def __post_init__(self) -> None:
        if self.marker not in MARKERS:
            raise ValueError(f"There is no marker {self.marker!r}. Use one of {list(MARKERS)}.")

    def svg(self, view: Viewport) -> list[Element]:
        places = view.place(self.x, self.y)
        groups = [(self.colour, places)]
        if self.scale:
            bands = self.scale.bands(self.values)
            used = dict.fromkeys(bands.tolist())
            groups = [(self.scale.colours[band], places[bands == band]) for band in used]
        radius = round(self.size * UNITS / 2)
        template = "M%d %d" + MARKERS[self.marker].format(r=radius, d=2 * radius)
        edge = {"stroke": _paint(self.edge), "stroke-width": self.edge_width * UNITS}
        if self.marker == "X":  # a cross has no inside to fill
            edge = {"stroke": _paint(self.colour), "stroke-width": 2 * UNITS}
        return [
            ("path", {"d": _each(template, _distinct(group)), "fill": _paint(colour), **edge}, "")
            for colour, group in groups
        ]

    def draw(self, ax: Any) -> None:
        colours = {"facecolors": self.colour or "none"}
        if self.scale:
            colours = {"c": self.values, **self.scale.for_matplotlib()}
        x, y = np.broadcast_arrays(self.x, self.y)
        edge = {"edgecolors": self.edge or "none", "linewidths": self.edge_width}
        marker = (4, 0, 0) if self.marker == "d" else self.marker  # matplotlib's "d" is narrow
        ax.scatter(x, y, s=self.size**2, marker=marker, zorder=2, **edge, **colours)


@dataclass(frozen=True)
class Area:
    """A filled polygon."""

    x: Any = ()
    y: Any = ()
    colour: str = BLUE
    alpha: float = 0.2

    def svg(self, view: Viewport) -> list[Element]:
        outline = Line().outline(view.place(self.x, self.y))
        return [("path", {"d": outline, "fill": _paint(self.colour), "opacity": self.alpha}, "")]

    def draw(self, ax: Any) -> None:
        ax.fill(self.x, self.y, color=self.colour, alpha=self.alpha, linewidth=0, zorder=2)


@dataclass(frozen=True)
class Layers:
    """Regions that each hide those before, in `colours` thinned with the page's to `alpha`.

    Each has a list in `offsets`: its outlines run in `x` and `y` from each of these to the next.
    A hole's outline runs the other way round.
    """

    x: Array
    y: Array
    offsets: Sequence[Sequence[int]]
    colours: Sequence[str]
    edge_widths: Sequence[float]
    alpha: float = 1

    def svg(self, view: Viewport) -> list[Element]:
        places, elements = view.place(self.x, self.y), []
        for ends, colour, width in zip(self.offsets, self.colours, self.edge_widths, strict=True):
            attributes = {
                "d": "".join("M" + _each("%d %d ", places[a:b]) for a, b in pairwise(ends)),
                "fill": f"color-mix(in srgb, {colour} {self.alpha:.0%}, {_paint(PAGE)})",
                "stroke": _paint(INK if width else None),
                "stroke-width": width * UNITS,
            }
            elements.append(("path", attributes, ""))
        return elements

    def draw(self, ax: Any) -> None:
        from matplotlib.colors import to_rgb
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path

        vertices = np.column_stack([self.x, self.y])
        for ends, colour, width in zip(self.offsets, self.colours, self.edge_widths, strict=True):
            path = Path.make_compound_path(*(Path(vertices[a:b]) for a, b in pairwise(ends)))
            face = self.alpha * np.array(to_rgb(colour)) + 1 - self.alpha
            ax.add_artist(PathPatch(path, facecolor=face, edgecolor=INK, linewidth=width, zorder=2))


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str
    colour: str = INK
    align: str = "center"  # or "left" or "right"
    size: float = 11

    def svg(self, view: Viewport) -> list[Element]:
        ((x, y),) = view.place(self.x, self.y).tolist()
        anchor = {"left": "start", "center": "middle", "right": "end"}[self.align]
        style = {"fill": _paint(self.colour), "font-size": self.size * UNITS}
        return [("text", {"x": x, "y": y, "text-anchor": anchor, **style}, self.text)]

    def draw(self, ax: Any) -> None:
        style = {"color": self.colour, "fontsize": self.size, "parse_math": False}
        ax.text(self.x, self.y, self.text, ha=self.align, va="center", clip_on=True, **style)


@dataclass(frozen=True)
class Raster:
    """A map of `values` at the points of `Panel.grid`."""

    values: Array
    scale: ColourScale

    def png(self) -> bytes:
        rows, columns = self.values.shape
        pixels = np.zeros((rows, columns + 1), np.uint8)  # each row opens with its filter, none
        pixels[:, 1:] = self.scale.bands(self.values[::-1])
        chunks = [
            b"IHDR" + struct.pack(">IIBBBBB", columns, rows, 8, 3, 0, 0, 0),
            b"PLTE" + self.scale.rgb.tobytes(),
            b"IDAT" + zlib.compress(pixels.tobytes(), 1),
            b"IEND",
        ]
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in chunks
        )

    def svg(self, view: Viewport) -> list[Element]:
        rows, columns = self.values.shape
        # The outer pixels are centred on the axes' ends, so half of each lies outside.
        across, down = view.width * UNITS / (columns - 1), view.height * UNITS / (rows - 1)
        attributes = {
            "href": "data:image/png;base64," + base64.b64encode(self.png()).decode(),
            "x": round(-across / 2),
            "y": round(-down / 2),
            "width": round(across * columns),
            "height": round(down * rows),
            "preserveAspectRatio": "none",
            "opacity": self.scale.alpha,
        }
        return [("image", attributes, "")]

    def draw(self, ax: Any) -> None:
        up, across = 0.5 / (np.array(self.values.shape) - 1)
        extent = (-across, 1 + across, -up, 1 + up)
        placing = {"origin": "lower", "extent": extent, "aspect": "auto", "transform": ax.transAxes}
        ax.imshow(self.values, alpha=self.scale.alpha, **placing, **self.scale.for_matplotlib())


@dataclass(frozen=True, eq=False)
class Kept:
    """Marks that outlast a frame, and so are turned into SVG only once."""

    marks: Sequence[Mark]
    _elements: dict[Viewport, list[Element]] = field(default_factory=dict, repr=False)

    def svg(self, view: Viewport) -> list[Element]:
        if view not in self._elements:
            self._elements[view] = [part for mark in self.marks for part in mark.svg(view)]
        return self._elements[view]

    def draw(self, ax: Any) -> None:
        for mark in self.marks:
            mark.draw(ax)
