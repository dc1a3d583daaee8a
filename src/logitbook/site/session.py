"""The page's code, run as a notebook is from its top: nothing outlives the line that made it."""

import contextlib
import copy
import sys
from typing import Any

from logitbook.runtime import cells
from logitbook.site import plots

Code = list[tuple[str, bool]]  # each box's text, and whether the reader has edited it
EDITED = "<edited "


def _copy(namespace: cells.Namespace) -> cells.Namespace:
    shared = [*sys.modules.values(), namespace.get("__builtins__")]
    return copy.deepcopy(namespace, {id(each): each for each in shared})


class Session:
    """`ran` is the code that has run in `namespace`."""

    def __init__(self) -> None:
        self.runs = 0
        self.start_again()

    def start_again(self) -> None:
        self.namespace: cells.Namespace = cells.new_namespace() | {"plt": plots.plt}
        self.ran: Code = []
        self.checkpoint: tuple[Code, cells.Namespace] | None = None

    def rewind(self, code: Code) -> int:
        """Undo what is not a beginning of `code`. Returns how many of its boxes have then run."""
        if self.ran != code[: len(self.ran)]:
            if self.checkpoint and self.checkpoint[0] == code[: len(self.checkpoint[0])]:
                self.ran = list(self.checkpoint[0])
                self.namespace.clear()  # in place, since the functions hold on to it
                self.namespace.update(_copy(self.checkpoint[1]))
            else:
                self.start_again()
        return len(self.ran)

    def reach(self, code: Code) -> None:
        """As in the grader, a box that fails costs only what depends on it."""
        for box in code[self.rewind(code) :]:
            with contextlib.suppress(BaseException), plots.drawing(quiet=not box[1]):
                self.run(box)

    def mark(self) -> None:
        """So that the next box can be run again and again, without all those above it."""
        if self.checkpoint and self.checkpoint[0] == self.ran:
            return
        with contextlib.suppress(Exception):  # a generator, say, cannot be copied
            self.checkpoint = list(self.ran), _copy(self.namespace)

    def run(self, box: tuple[str, bool]) -> Any:
        """The value that a notebook would show."""
        source, edited = box
        self.ran.append(box)
        self.runs += 1
        value = None
        for statement in cells.statements(source, f"{EDITED if edited else '<cell '}{self.runs}>"):
            value = statement(self.namespace)
        return value
