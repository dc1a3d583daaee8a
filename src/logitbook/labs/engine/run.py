"""A slow computation that is kept, extended only as far as is asked, and shown in parts."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine.declaration import Frame, Marks


class Run:
    """The states of an algorithm: a row for `start`, if it has one, and a row for each step.

    `advance(rows, count)` gets the rows so far and returns the next `count`, or fewer if the run
    ends there. Keep a Run in an `lru_cache`, keyed on every setting but its length, and moving
    through its steps recomputes nothing.
    """

    def __init__(self, start: Array | None, advance: Callable[[Array, int], Array]) -> None:
        self.rows = np.array([] if start is None else [start])
        self.advance = advance
        self.done, self.ended = 0, False

    @classmethod
    def over(cls, inputs: Sequence[Any] | Array, compute: Callable[[Any], Any]) -> Run:
        """A run with a step for each input, whose row is compute(input)."""

        def advance(rows: Array, count: int) -> Array:
            return np.array([compute(each) for each in inputs[len(rows) : len(rows) + count]])

        return cls(None, advance)

    def _extend(self, count: int) -> None:
        new = self.advance(self.rows, count)
        self.rows = np.concatenate([self.rows, new]) if len(self.rows) else new
        self.done, self.ended = self.done + len(new), len(new) < count

    def in_parts(
        self,
        steps: int,
        marks: Callable[[Array], Marks],
        chunk: int,
        progress: str = "step {done:,} of {steps:,}",
    ) -> Generator[Frame, None, Array]:
        """Yield partial frames of marks(rows) until `steps` are done, and return their rows.

        The first picture comes after `chunk` steps, which may be none. Later parts are longer.
        """
        size = chunk
        while self.done < steps and not self.ended:
            if size:
                self._extend(min(size, steps - self.done))
            if self.done < steps and not self.ended:
                note = f"Working: {progress.format(done=self.done, steps=steps)}…"
                yield Frame(marks(self.rows), note=note, partial=True)
            size = max(3 * chunk, 1)
        return self.rows[: len(self.rows) - max(self.done - steps, 0)]
