"""Runs a submission's answers on the inputs that it is sent. It never learns the right results."""

import json
from collections.abc import Callable
from typing import Any

from logitbook.checker.observing import Json, observe
from logitbook.classroom.sandbox import display_stubs
from logitbook.classroom.sandbox.statements import needed_for, split
from logitbook.core.tracebacks import describe
from logitbook.runtime import cells


class AnswerRunner:
    """Each request gets some lines {"at": step}, which show where it is, and then one reply."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = lambda message: say(json.dumps(message))
        display_stubs.install()

    def __call__(self, line: str) -> None:
        request = json.loads(line)
        if "cells" in request:
            self.statements, broken = split(request["cells"])
            self.broken = [
                (cells.defined_names(request["cells"][cell]), error)
                for cell, error in broken.items()
            ]
        self.say(self.try_answer(request["question"], request["skip"]))

    def _observe(self, question: Json, answer: Any) -> Json:
        self.say({"at": None})
        try:
            return observe(question, answer)
        except BaseException as problem:
            return {"attempted": True, "value": describe(problem)}

    def try_answer(self, question: Json, skip: list[int]) -> Json:
        """The last attempt, as it behaves after its own cell and again after the whole notebook."""
        name, namespace = question["name"], cells.new_namespace()
        errors = [error for defined, error in self.broken if name in defined]
        needed = [index for index in needed_for(name, self.statements) if index not in skip]
        latest = attempt = None
        seen, last_cell = [], None
        for index, following in zip(needed, [*needed[1:], None], strict=False):
            cell = self.statements[index].cell
            self.say({"at": index})
            try:
                cells.run([self.statements[index].code], namespace)
            except BaseException as problem:
                errors.append(describe(problem))
            cell_ends = following is None or self.statements[following].cell != cell
            same_function = callable(latest) and namespace.get(name) is latest
            if cell_ends and name in namespace and not same_function:
                latest = namespace[name]
                if (observation := self._observe(question, latest))["attempted"]:
                    attempt, seen, last_cell = latest, [observation], cell
        if seen and last_cell != cell:
            seen.append(self._observe(question, attempt))
        return {"seen": seen, "errors": errors[:20]}
