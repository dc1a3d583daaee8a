"""The points of a lab, which the reader may add to, move, flip and remove."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from logitbook.core.validation import Array, Rule
from logitbook.features import with_bias
from logitbook.labs.engine.marks import Kept
from logitbook.labs.engine.panel import Panel
from logitbook.labs.engine.shapes import class_points

MOST_POINTS, LARGEST = 200, 1_000_000
NO_POINTS = "There are no points. Add some, or go back to the book's."
Pair = tuple[tuple[Any, ...], tuple[int, ...]]  # (inputs, labels), as a setting holds them


@dataclass(frozen=True, eq=False)
class Sample:
    """Points with labels of 0 and 1, and the panel that shows them. `own` if the reader's.

    The same points are the same object, so a cache can be keyed on one.
    """

    inputs: Array
    labels: Array
    panel: Panel
    own: bool = False

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def phi(self) -> Array:
        return with_bias(self.inputs)

    @cached_property
    def as_json(self) -> str:
        return json.dumps(_pair(self.inputs, self.labels))

    @property
    def places(self) -> tuple[Array, Array]:
        """Across and up the panel. A point with one input stands at the height of its label."""
        x, y = (self.inputs, self.labels) if self.inputs.ndim == 1 else self.inputs.T
        return x, y

    @cached_property
    def mark(self) -> Kept:
        return Kept(class_points(*self.places, self.labels, 8.5 if len(self) <= 40 else 6))

    @cached_property
    def has_both_classes(self) -> bool:
        return 0 < self.labels.sum() < len(self)

    @cached_property
    def remarks(self) -> list[str]:
        if not len(self):
            return [NO_POINTS]
        outside = np.count_nonzero(~self.panel.holds(*self.places))
        said = {
            "All the points are of one class.": not self.has_both_classes,
            f"The picture leaves out {outside} of the points.": outside,
            f"A lab holds at most {MOST_POINTS} points, and is full.": len(self) == MOST_POINTS,
        }
        return [sentence for sentence, is_true in said.items() if is_true]


def _pair(inputs: Array, labels: Array) -> Pair:
    rows = inputs.tolist() if inputs.ndim == 1 else map(tuple, inputs.tolist())
    return tuple(rows), tuple(labels.astype(int).tolist())


@dataclass(frozen=True, eq=False)
class Data:
    """Gives a lab the setting `data`: (inputs, labels), or None for the book's points.

    `panel` names where they are edited, and each has `columns` inputs. `book` returns the book's
    (inputs, labels), given the values of the controls in `sources`. Setting one of those puts the
    reader's points aside. Where points are `needed`, the frame function is never given none.
    """

    panel: str
    book: Callable[..., tuple[Array, Array]]
    sources: Sequence[str] = ()
    columns: int = 1
    needed: bool = True

    def accept(self, value: Any) -> Pair | None:
        if value is None:
            return None
        shape = "(x, labels)" if self.columns == 1 else "(X, labels), with a row (x, y) in X"
        try:
            inputs, labels = value
            sizes = len(inputs), len(labels)
        except TypeError, ValueError:
            raise ValueError(f"data must be a pair of arrays: {shape}.") from None
        if sizes[0] != sizes[1]:
            raise ValueError(f"data has {sizes[0]} inputs but {sizes[1]} labels.")
        if sizes[0] > MOST_POINTS:
            raise ValueError(f"A lab holds at most {MOST_POINTS} points, not {sizes[0]:,}.")
        try:
            return _pair(self._inputs(inputs, shape), _labels(labels)) if sizes[0] else ((), ())
        except TypeError as problem:
            raise ValueError(str(problem)) from None

    def _inputs(self, given: Any, shape: str) -> Array:
        inputs = Rule(low=-LARGEST, high=LARGEST).apply("data's inputs", given)
        table = inputs.reshape(len(inputs), -1)
        if table.shape[1] == self.columns + 1 and np.all(table[:, -1] == 1):
            table = table[:, :-1]  # the book's phi ends in a column of ones
        if table.shape[1] != self.columns:
            raise ValueError(f"data must be {shape}, but its inputs' shape is {inputs.shape}.")
        return table[:, 0] if self.columns == 1 else table


def _labels(given: Any) -> Array:
    labels = Rule(("points",)).apply("data's labels", given)
    if np.all(np.abs(labels) == 1):  # the perceptron's
        return labels > 0
    return Rule(labels=(0, 1)).apply("data's labels", labels)


@lru_cache(maxsize=8)
def sample_of(data: Data, panel: Panel, own: Pair | None, *sources: Any) -> Sample:
    inputs, labels = (np.array(each, float, order="C") for each in own or data.book(*sources))
    table = inputs.reshape(-1, data.columns) if data.columns > 1 else inputs
    return Sample(table, labels, panel, own is not None)
