"""The one style sheet: colours and markers that read on a light page and on a dark one."""

import sys
from typing import Any

INK = "#222222"  # in a lab, this colour follows the page's text
PAGE = "#ffffff"  # and this its background
GREY = "#888888"
BLUE = "#2a7fd4"
ORANGE = "#e0700f"
PURPLE = "#9263d9"
PINK = "#d6338f"
GREEN = "#4a9422"

# Keyword arguments for plt.scatter. The classes differ by marker as well as by colour.
CLASS_0: dict[str, Any] = {"color": GREEN, "marker": "o"}
CLASS_1: dict[str, Any] = {"color": PINK, "marker": "^"}
CLASS_2: dict[str, Any] = {"color": BLUE, "marker": "s"}

ERROR_MAP = "viridis"
MAP_ALPHA = 0.45  # maps are see-through, so that ink shows on them in either theme

CYCLE = [BLUE, ORANGE, PURPLE, PINK, GREEN]
RC: dict[Any, Any] = {
    "figure.figsize": (5.0, 3.3),
    "figure.dpi": 100,
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={CYCLE})",
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.linewidth": 2,
    "image.cmap": ERROR_MAP,
    **dict.fromkeys(
        ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], INK
    ),
}


def use_style() -> None:
    """Make matplotlib draw as the book does, and sharply in a notebook."""
    if sys.platform == "emscripten":  # the website's plots start with the style
        return
    import matplotlib
    from IPython.core.getipython import get_ipython
    from matplotlib_inline.backend_inline import set_matplotlib_formats

    matplotlib.rcParams.update(RC)
    if get_ipython():
        set_matplotlib_formats("retina")
