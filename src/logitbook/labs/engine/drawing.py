"""Everything in a lab that matplotlib draws: the backdrops, and still figures."""

import functools
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.style
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from logitbook.labs.engine.axes import SCALES
from logitbook.labs.engine.declaration import Frame
from logitbook.labs.engine.panel import HEIGHT, WIDTH, Panel
from logitbook.style import INK, RC

STYLE = {
    **RC,
    "figure.constrained_layout.use": False,
    "font.size": 11.5,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "axes.labelpad": 3,
    "svg.fonttype": "none",
}
TITLE_HEIGHT = 20


def _number(value: float) -> str:
    return f"{value:,g}".replace("-", "−")


def _add_panel(figure: Figure, panel: Panel, offset: float = 0) -> Any:
    size = figure.get_size_inches() * 72
    left, top, width, height = panel.box

    def axes_at(left: float, width: float) -> Any:
        bottom = HEIGHT - top - height
        box = ((offset + left) / size[0], bottom / size[1], width / size[0], height / size[1])
        return figure.add_axes(box)

    ax = axes_at(left, width)
    for letter, axis in [("x", panel.x), ("y", panel.y)]:
        if axis.scale != "linear":
            getattr(ax, f"set_{letter}scale")("function", functions=SCALES[axis.scale])
        if (ticks := axis.ticks) is not None:
            labels = ticks.values() if isinstance(ticks, Mapping) else map(_number, ticks)
            getattr(ax, f"set_{letter}ticks")(list(ticks), list(labels))
        ax.set(**{f"{letter}lim": (axis.low, axis.high), f"{letter}label": axis.label})
    if panel.bare:
        ax.set_axis_off()
    if panel.backdrop:
        panel.backdrop(ax)
    if scale := panel.colour_bar:
        mappable = ScalarMappable(**scale.for_matplotlib())
        bar = figure.colorbar(mappable, axes_at(left + width + 6, 8), alpha=scale.alpha)
        bar.set_ticks(scale.ticks, labels=[_number(tick) for tick in scale.ticks], fontsize=10)
        bar.set_label(scale.label, labelpad=2, fontsize=11)
        bar.minorticks_off()
        bar.ax.tick_params(length=2, pad=2)
    return ax


@functools.cache
def backdrop(panel: Panel, salt: str) -> str:
    """The inside of the panel's SVG, with ink that follows the page. `salt` keeps ids apart."""
    with matplotlib.style.context(["default", {**STYLE, "svg.hashsalt": salt}]):
        figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72))
        _add_panel(figure, panel)
        file = io.StringIO()
        figure.savefig(file, format="svg", transparent=True, dpi=144)
    svg = file.getvalue()
    # What comes before the first group includes a style rule that would apply to the whole page.
    svg = svg[svg.index("<g id=") : svg.rindex("</svg>")]
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(\.\d)\d+", r"\1", path[0]), svg)
    svg = re.sub(r"font-family: [^;\"]*;? ?", "", svg)
    return re.sub(r"\s+", " ", svg).replace(INK, "currentColor")


def still(panels: Sequence[Panel], frame: Frame) -> Figure:
    """The whole frame as an ordinary matplotlib figure."""
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(len(panels) * WIDTH / 72, (HEIGHT + TITLE_HEIGHT) / 72))
        for index, panel in enumerate(panels):
            ax = _add_panel(figure, panel, index * WIDTH)
            ax.set_title(panel.title)
            for mark in frame.marks[panel.name]:
                mark.draw(ax)
    return figure
