"""Turns settings into messages for the front end. The kernel and the browser both use this."""

import functools
import inspect
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

import numpy as np

from logitbook.core.tracebacks import describe
from logitbook.labs.engine.declaration import Frame, Lab, Settings
from logitbook.labs.engine.words import rounded

Message = dict[str, Any]


def _readout(value: float) -> list[str]:
    """For a person, and in full."""
    return [rounded(value), f"{value + 0}" if math.isfinite(value) else "NaN"]


def message(lab: Lab, settings: Settings, frame: Frame) -> Message:
    shows_the_books = lab.data and settings["data"] is None
    return {
        "settings": settings,
        "scene": settings.get(lab.scene, ""),
        "panels": {
            panel.name: [
                part for mark in frame.marks[panel.name] for part in mark.svg(panel.viewport)
            ]
            for panel in lab.panels_at(settings)
        },
        "readouts": {name: _readout(value) for name, value in frame.readouts.items()},
        "note": frame.note,
        "rule": frame.rule.split("*"),
        "idle": frame.idle,
        "points": lab.sample(settings).as_json if shows_the_books else None,
        "partial": frame.partial,
        "end": frame.end,
    }


class Player:
    """One lab on one page. `start` abandons any unfinished frame; `more` continues it."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.algorithm: Callable[..., Any] | None = None
        self.messages: Iterator[Message] = iter(())
        self.sent: Message = {}  # the panels that the front end has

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

    def abridged(self, frame: Message) -> Message:
        """With None for each element that the last picture had too, as most of a map is."""
        if "panels" not in frame:
            return frame
        last, self.sent = self.sent, frame["panels"]
        panels = {
            name: [None if new is old else new for new, old in zip(now, olds, strict=False)]
            for name, now in frame["panels"].items()
            for olds in [chain(last.get(name, ()), repeat(None))]
        }
        return frame | {"panels": panels}

    def _messages(self, changes: Settings) -> Iterator[Message]:
        try:
            settings = self.lab.settings(**changes)
            for frame in self.lab.frames(settings, self.algorithm):
                # The rule is the book's, which the reader's algorithm need not follow.
                yield message(
                    self.lab, settings, replace(frame, rule="") if self.algorithm else frame
                )
        except Exception as problem:
            cause = f"Your code failed. {describe(problem)}" if self.algorithm else str(problem)
            yield {"error": cause}
