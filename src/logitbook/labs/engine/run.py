"""A run that is kept, and extended only when more of it is asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from logitbook.core.validation import Array


class Run:
    """The states of an algorithm, a row each; row 0 is `first`.

    `advance(rows, count)` gets the rows so far and returns the next `count`. Keep a Run in an
    `lru_cache`, keyed on every setting but its length, and scrubbing recomputes nothing.
    """

    def __init__(self, first: Array, advance: Callable[[Array, int], Array]) -> None:
        self.rows = np.array([first], dtype=float)
        self.advance = advance

    @classmethod
    def over(cls, inputs: Sequence[Any] | Array, compute: Callable[[Any], Any]) -> "Run":
        """A run whose rows are compute(input) for each input."""

        def advance(rows: Array, count: int) -> Array:
            return np.array([compute(each) for each in inputs[len(rows) : len(rows) + count]])

        return cls(compute(inputs[0]), advance)

    @staticmethod
    def together(runs: Sequence["Run"], steps: int, chunk: int) -> Iterator[list[Array]]:
        """`up_to` for several runs, cut to the same length."""
        for _ in range(steps + 1):
            pieces = [next(run.up_to(steps, chunk)) for run in runs]
            length = min(map(len, pieces))
            yield [piece[:length] for piece in pieces]
            if length > steps:
                return

    def up_to(self, steps: int, chunk: int) -> Iterator[Array]:
        """Ever longer beginnings of the run, ending with all `steps` + 1 rows.

        The first `chunk` steps come alone, for a quick picture; later pieces are larger.
        """
        for size in [chunk] + [3 * chunk] * (steps // chunk):
            missing = min(steps + 1 - len(self.rows), size)
            if missing > 0:
                self.rows = np.concatenate([self.rows, self.advance(self.rows, missing)])
            yield self.rows[: steps + 1]
            if len(self.rows) > steps:
                return


def swings(path: Array) -> bool:
    """Whether the last steps keep reversing."""
    moves = np.diff(path[-11:].reshape(-1, path[0].size), axis=0)
    reversals = (moves[1:] * moves[:-1] < 0) & (np.abs(moves[1:]) > 1e-3)
    return bool(reversals.sum(axis=0).max() >= 3)
