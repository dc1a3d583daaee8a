"""`plt` on the website. PyPI has no matplotlib for Pyodide, so xy.pyplot stands in for it.

Nothing else knows of xy. With a wheel of matplotlib, `_pyplot` would import that instead.
"""

import contextlib
import functools
import importlib
import io
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np

from logitbook import style
from logitbook.runtime.stubs import Stub

DRAWN_BY = "Drawn by xy, which stands in for matplotlib on the website. Details may differ."
ONLY_PART = (
    "The website draws with xy, which has only part of matplotlib. "
    "If this call is right for matplotlib, it needs the notebook."
)
MAX_FIGURES = 12
TAKE_DATA = """plot scatter step bar barh hist fill_between fill_betweenx vlines hlines errorbar
    stem semilogx semilogy loglog imshow pcolormesh contour contourf boxplot""".split()  # noqa: SIM905


@dataclass
class Drawing:
    """What one cell draws. A `quiet` one is run only for its names, so xy need not load."""

    quiet: bool = True
    skipped: bool = False  # it would have drawn
    figures: list[str] = field(default_factory=list)  # as SVG


_now = Drawing()


def _with_numbers(draw: Callable[..., Any]) -> Callable[..., Any]:
    """xy takes True and False for categories, where matplotlib takes them for 1 and 0."""

    def numbers(value: Any) -> Any:
        with contextlib.suppress(ValueError):  # rows of different lengths
            if np.asarray(value).dtype == bool:
                return np.asarray(value, float)
        return value

    @functools.wraps(draw)
    def drawn(ax: Any, *data: Any, **options: Any) -> Any:
        named = {
            name: numbers(options[name]) for name in options.keys() & {"x", "y", "c", "height"}
        }
        return draw(ax, *map(numbers, data), **options | named)

    return drawn


@functools.cache
def _pyplot() -> Any:
    plt: Any = importlib.import_module("xy.pyplot")
    known = {name: value for name, value in style.RC.items() if name in plt.rcParams}
    plt.rcParams.update(known | {"axes.prop_cycle": plt.cycler(color=style.CYCLE)})
    # It only trims the cells beside a gap in a map, and xy takes seconds to look for them.
    plt.rcParams["contour.corner_mask"] = False
    for name in TAKE_DATA:
        setattr(plt.Axes, name, _with_numbers(getattr(plt.Axes, name)))
    bar = plt.Figure.colorbar

    def true_bar(figure: Any, mappable: Any = None, *place: Any, **options: Any) -> Any:
        steps = np.diff(getattr(plt.gci() if mappable is None else mappable, "levels", [0, 1]))
        if not np.allclose(steps, steps[:1], atol=0):
            raise NotImplementedError(
                "For uneven levels, the bar's colours would not be the map's."
            )
        return bar(figure, mappable, *place, **options)

    plt.Figure.colorbar = true_bar
    return plt


def _as_svg(figure: Any) -> str:
    if not any(ax._aspect_equal for ax in figure.axes):  # it would squash an equal aspect
        figure.tight_layout()
    file = io.BytesIO()
    figure.savefig(file, format="svg")
    svg = file.getvalue().decode().replace(">", "><style>text{font-family:sans-serif}</style>", 1)
    # xy gives markers such as + two fills, and no browser opens such a file.
    return re.sub(r'( fill="none") fill="[^"]*"', r"\1", svg)


def show(*_: object, **__: object) -> None:
    if not _pyplot.cache_info().currsize:
        return
    figures = [_pyplot().figure(number) for number in _pyplot().get_fignums()]
    _pyplot().close("all")
    for figure in [] if _now.quiet else [figure for figure in figures if figure.axes]:
        if len(_now.figures) == MAX_FIGURES:
            print(f"… (a figure was left out: the website shows {MAX_FIGURES} for a cell)")
        else:
            _now.figures.append(_as_svg(figure))


class Missing(ModuleType):
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{self.__name__}.{name} is not here", name=name, obj=self)


class Pyplot(Missing):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            return super().__getattr__(name)
        if _now.quiet:
            _now.skipped = True
            return getattr(Stub(), name)
        if name == "show":
            return show
        return getattr(_pyplot(), name) if hasattr(_pyplot(), name) else super().__getattr__(name)


plt = Pyplot("plt")


def install() -> None:
    package = Missing("matplotlib")
    vars(package).update(__path__=[], pyplot=plt)
    sys.modules.update({"matplotlib": package, "matplotlib.pyplot": plt})


@contextlib.contextmanager
def drawing(quiet: bool = False) -> Iterator[Drawing]:
    """As in a notebook, a cell's figures are shown when it ends, unless it fails."""
    global _now
    _now = Drawing(quiet)
    try:
        yield _now
        show()
    finally:
        _now = Drawing()
        show()


def is_lacking(problem: BaseException) -> bool:
    """Whether the fault may be the stand-in's, and not the reader's."""
    owner = getattr(problem, "obj", None)
    module = getattr(problem, "name", None) if isinstance(problem, ImportError) else None
    frames = [
        frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(problem.__traceback__)
    ]
    homes = {str(name).partition(".")[0] for name in [module, type(owner).__module__, *frames]}
    return isinstance(owner, Missing) or bool(homes & {"xy", "matplotlib", "mpl_toolkits", "plt"})
