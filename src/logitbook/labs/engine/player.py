"""Turns settings into messages for the front end. The kernel and the browser both use this."""

import functools
import inspect
import math
from collections.abc import Callable, Iterator
from numbers import Integral
from typing import Any

import numpy as np

from logitbook.core.tracebacks import describe
from logitbook.labs.engine.declaration import Frame, Lab, Settings

Message = dict[str, Any]


def format_readout(value: float) -> str:
    if isinstance(value, Integral):
        return str(value)
    return f"{value + 0.0:#.6g}".rstrip(".") if math.isfinite(value) else "none"


def message(lab: Lab, settings: Settings, frame: Frame) -> Message:
    return {
        "settings": settings,
        "scene": settings.get(lab.scene, ""),
        "panels": {
            panel.name: [
                part for mark in frame.marks[panel.name] for part in mark.svg(panel.viewport)
            ]
            for panel in lab.panels_at(settings)
        },
        "readouts": {name: format_readout(value) for name, value in frame.readouts.items()},
        "note": frame.note,
        "partial": frame.partial,
        "end": frame.end,
    }


class Player:
    """One lab on one page. `start` abandons any unfinished frame; `more` continues it."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.algorithm: Callable[..., Any] | None = None
        self.messages: Iterator[Message] = iter(())

    def use(self, algorithm: Callable[..., Any] | None) -> None:
        """Run the reader's `algorithm` from now on, or with None the book's."""
        if algorithm is not None and not self.lab.algorithm:
            raise ValueError(f"The {self.lab.name} lab has no algorithm to replace.")
        if algorithm is not None and not callable(algorithm):
            raise TypeError(f"algorithm must be a function, not {algorithm!r}.")
        if algorithm is None or inspect.unwrap(algorithm) is self.lab.algorithm:
            self.algorithm = None
        else:
            # A new object misses the caches, which matters when only a helper of it has changed.
            self.algorithm = functools.partial(algorithm)

    def start(self, changes: Settings) -> Message:
        self.messages = self._messages(changes)
        return self.more()

    def more(self) -> Message:
        with np.errstate(all="ignore"):
            return {**next(self.messages, {}), "yours": self.algorithm is not None}

    def _messages(self, changes: Settings) -> Iterator[Message]:
        try:
            settings = self.lab.settings(**changes)
            for frame in self.lab.frames(settings, self.algorithm):
                yield message(self.lab, settings, frame)
        except Exception as problem:
            cause = f"Your code failed. {describe(problem)}" if self.algorithm else str(problem)
            yield {"error": cause}
