"""The panel for an ROC curve, and the diagonal that it is judged against."""

from collections.abc import Callable
from typing import Any

from logitbook.labs.engine import Axis, Line, Panel
from logitbook.style import GREY

DIAGONAL = Line([0, 1], [0, 1], GREY, width=1, dashed=True)


def roc_panel(
    title: str, description: str, backdrop: Callable[[Any], object] = DIAGONAL.draw
) -> Panel:
    across, up = (
        Axis(label, -0.03, 1.03, ticks=(0, 0.5, 1)) for label in ["false-positive rate", "recall"]
    )
    return Panel("roc", title, description, across, up, backdrop, key={"guessing": DIAGONAL})
