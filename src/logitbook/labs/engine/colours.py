"""Colour scales that need no matplotlib, so that the browser can use them too."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.style import MAP_ALPHA

# Evenly spaced samples of matplotlib's viridis and PiYG_r, which the plot cells use.
VIRIDIS = "440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725"
GREEN_TO_PINK = "276419 4d9221 7fbc41 b8e186 e6f5d0 f7f7f7 fde0ef f1b6da de77ae c51b7d 8e0152"


@dataclass(frozen=True, eq=False)
class ColourScale:
    """One colour for each band between neighbouring `levels` (at most 256 bands)."""

    label: str
    levels: Sequence[float] | Array
    ticks: Sequence[float]
    samples: str = VIRIDIS
    alpha: float = MAP_ALPHA

    @cached_property
    def rgb(self) -> Array:
        samples = np.frombuffer(bytes.fromhex(self.samples), np.uint8).reshape(-1, 3)
        places = np.linspace(0, len(samples) - 1, len(self.levels) - 1)
        channels = [np.interp(places, np.arange(len(samples)), channel) for channel in samples.T]
        return np.column_stack(channels).round().astype(np.uint8)

    @cached_property
    def colours(self) -> list[str]:
        return ["#" + row.tobytes().hex() for row in self.rgb]

    def bands(self, values: Array) -> Array:
        return np.searchsorted(self.levels[1:-1], values, side="right")

    def for_matplotlib(self) -> dict[str, Any]:
        from matplotlib.colors import BoundaryNorm, ListedColormap

        norm = BoundaryNorm(self.levels, len(self.colours))
        return {"cmap": ListedColormap(self.colours), "norm": norm}


# Paler than the other maps, since points of the same two colours lie on it.
PROBABILITY = ColourScale(
    "probability of 1", np.linspace(0, 1, 65), (0, 0.25, 0.5, 0.75, 1), GREEN_TO_PINK, 0.22
)


def error_scale(levels: Sequence[float], label: str = "error") -> ColourScale:
    """The highest band has no tick at its top, since it also takes whatever is higher."""
    return ColourScale(label, levels, levels[:-1:2])
