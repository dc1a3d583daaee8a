"""What a page's worker runs: its labs, its cells and its exercises."""

import ast
import contextlib
import inspect
import io
import json
from types import CodeType
from typing import Any

from logitbook import check, labs
from logitbook.core.tracebacks import describe
from logitbook.labs.engine.player import Message, Player
from logitbook.runtime import cells

MAX_OUTPUT = 20_000  # characters
EDITED = "<edited "
WHAT_IS_HERE = (
    "Code on the website has numpy, Python's standard library, and the book's maths and checks. "
    "Anything else needs the notebook."
)


class Output(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        room = MAX_OUTPUT - self.tell()
        if room >= 0:
            cut = f"\n… (output cut at {MAX_OUTPUT:,} characters)\n" if len(text) > room else ""
            super().write(text[:room] + cut)
        return len(text)


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(part) for part in code.co_consts if isinstance(part, CodeType)]
    return set(code.co_names).union(*inner)


class Page:
    def __init__(self) -> None:
        self.players: dict[str, Player] = {}
        self.namespace = cells.new_namespace()
        self.runs = 0

    def _player(self, lab: str) -> Player:
        if lab not in self.players:
            self.players[lab] = Player(labs.get(lab))
        return self.players[lab]

    def frame(self, lab: str, settings: dict[str, Any]) -> Message:
        with contextlib.redirect_stdout(Output()):
            return self._player(lab).start(settings)

    def more(self, lab: str) -> Message:
        with contextlib.redirect_stdout(Output()):
            return self._player(lab).more()

    def use_book(self, lab: str) -> Message:
        self._player(lab).use(None)
        return {}

    def _execute(self, source: str, edited: bool) -> None:
        """As a notebook does: run the statements, and show a last expression's value."""
        self.runs += 1
        filename = f"{EDITED if edited else '<cell '}{self.runs}>"
        statements = cells.compile_statements(ast.parse(source, filename), source, filename)
        if (value := cells.run(statements, self.namespace)) is not None:
            print(repr(value))

    def _functions_behind(self, name: str) -> set[Any]:
        """The function `name`, and those in the page that it calls, directly or not."""
        found, waiting = set(), [name]
        while waiting:
            function = self.namespace.get(waiting.pop())
            if inspect.isfunction(function) and function not in found:
                found.add(function)
                if function.__globals__ is self.namespace:
                    waiting += _names_in(function.__code__)
        return found

    def run(self, source: str, edited: bool, algorithms: dict[str, str]) -> Message:
        """`algorithms` maps labs to function names; the reply lists the labs that now differ."""
        before = {lab: self._functions_behind(name) for lab, name in algorithms.items()}
        output, error = Output(), ""
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            try:
                self._execute(source, edited)
            except ModuleNotFoundError as problem:
                error = f"{describe(problem)}\n{WHAT_IS_HERE}"
            except BaseException as problem:
                error = describe(problem)
        changed = {}
        for lab, name in algorithms.items():
            if (functions := self._functions_behind(name)) != before[lab]:
                yours = any(f.__code__.co_filename.startswith(EDITED) for f in functions)
                self._player(lab).use(self.namespace[name] if yours else None)
                changed[lab] = yours
        return {"output": output.getvalue(), "error": error, "labs": changed}

    def check(self, name: str, source: str) -> Message:
        self.namespace.pop(name, None)
        reply = self.run(source, True, {})
        if not reply["error"] and name not in self.namespace:
            reply["error"] = f"Your code must define {name}: the checker looks for that name."
        if reply["error"]:
            return reply
        output = Output()
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            verdict = check(name, self.namespace[name])
        reply["output"] += output.getvalue()
        return {**reply, "status": verdict.status, "html": verdict._repr_html_()}

    def handle(self, request: str) -> str:
        method, arguments = json.loads(request)
        return json.dumps(getattr(self, method)(*arguments), separators=(",", ":"))
