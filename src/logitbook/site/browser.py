"""What a page's worker runs: its labs, its cells and its exercises."""

import contextlib
import inspect
import io
import json
import re
from collections.abc import Callable
from typing import Any

from logitbook import check, labs, upload_and_fit
from logitbook.checker.checking import named_by
from logitbook.core.tracebacks import describe
from logitbook.labs.engine.player import Message, Player
from logitbook.site import plots
from logitbook.site.notebook_answers import box_text
from logitbook.site.session import EDITED, Code, Session

MAX_OUTPUT = 20_000  # characters
WHAT_IS_HERE = (
    "Code on the website has numpy, plt, Python's standard library and the book's own functions. "
    "Anything else needs the notebook."
)
NO_FILES = "The website has none of your files, but for the one that you put in chapter 11's box."


class Output(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        room = MAX_OUTPUT - self.tell()
        if room >= 0:
            cut = f"\n… (output cut at {MAX_OUTPUT:,} characters)\n" if len(text) > room else ""
            super().write(text[:room] + cut)
        return len(text)


def _is_edited(function: Any) -> bool:
    """Whether the reader wrote it, or a function that it calls."""
    if not inspect.isfunction(function):
        return callable(function)
    involved = filter(inspect.isfunction, [function, *named_by(function).values()])
    return any(each.__code__.co_filename.startswith(EDITED) for each in involved)


def _explained(problem: BaseException) -> str:
    words = describe(problem)
    if plots.is_lacking(problem):
        return re.sub(r" See the compatibility table.*", "", words) + f"\n{plots.ONLY_PART}"
    if isinstance(problem, ModuleNotFoundError):
        return f"{words}\n{WHAT_IS_HERE}"
    return f"{words}\n{NO_FILES}" if isinstance(problem, FileNotFoundError) else words


def _observed(action: Callable[[], object], quiet: bool = False) -> Message:
    """What `action` prints, draws and raises."""
    output, error, drawn = Output(), "", plots.Drawing()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            with plots.drawing(quiet) as drawn:
                if (value := action()) is not None:
                    print(repr(value))
        except BaseException as problem:
            error = _explained(problem)
    pictures = {"figures": drawn.figures, "drawnBy": plots.DRAWN_BY, "undrawn": drawn.skipped}
    return {"output": output.getvalue(), "error": error, **pictures}


class Page:
    """A request to run something brings all the `code` from the top of the page down to it."""

    def __init__(self, progress: Callable[[float], object] = float) -> None:
        self.progress = progress
        self.players: dict[str, Player] = {}
        self.session = Session()

    def _player(self, lab: str) -> Player:
        if lab not in self.players:
            self.players[lab] = Player(labs.get(lab))
        return self.players[lab]

    def frame(self, lab: str, settings: dict[str, Any]) -> Message:
        with contextlib.redirect_stdout(Output()):
            return self._player(lab).abridged(self._player(lab).start(settings))

    def more(self, lab: str) -> Message:
        with contextlib.redirect_stdout(Output()):
            return self._player(lab).abridged(self._player(lab).more())

    def use_book(self, lab: str) -> Message:
        self._player(lab).use(None)
        return {}

    def use_page(self, code: Code, lab: str) -> Message:
        """Have the lab run its algorithm as `code` defines it."""
        with contextlib.redirect_stdout(Output()):
            self.session.reach(code)
        function = self.session.namespace.get(labs.get(lab).algorithm.__name__)  # type: ignore[union-attr]
        yours = _is_edited(function)
        self._player(lab).use(function if yours else None)
        if yours:
            self.session.start_again()  # the lab keeps that namespace, out of later cells' reach
        return {"yours": yours}

    def rewind(self, code: Code) -> Message:
        return {"ran": self.session.rewind(code)}

    def run(self, code: Code, in_passing: bool = False) -> Message:
        with contextlib.redirect_stdout(Output()):
            self.session.reach(code[:-1])
        if not in_passing:
            self.session.mark()
        return _observed(lambda: self.session.run(code[-1]), quiet=in_passing and not code[-1][1])

    def check(self, code: Code, name: str) -> Message:
        reply = self.run(code)
        if not reply["error"] and name not in self.session.namespace:
            reply["error"] = f"Your code must define {name}: the checker looks for that name."
        if reply["error"]:
            return reply
        verdicts = []
        more = _observed(lambda: verdicts.append(check(name, self.session.namespace[name])))
        for part in ["output", "error", "figures"]:
            reply[part] += more[part]
        for verdict in verdicts:
            reply |= {
                "status": verdict.status,
                "html": verdict._repr_html_(),
                "words": repr(verdict),
            }
        return reply

    def check_alone(self, code: Code, name: str) -> Message:
        """For a choice, which needs nothing from the page and should not disturb it."""
        return Page().check(code, name)

    def read_answers(self, sources: dict[str, str]) -> Message:
        return {"texts": {name: box_text(name, source) for name, source in sources.items()}}

    def fit(self, state: dict[str, Any], change: dict[str, Any]) -> Message:
        """The page keeps the box's `state`, so that it outlasts this Python."""
        box = upload_and_fit().restored(state)
        box.change(**change)
        html = box.html(self.progress)
        return {"state": box.state, "html": html}

    def plot_fit(self, state: dict[str, Any]) -> Message:
        return _observed(upload_and_fit().restored(state).result.plot) | {"output": ""}

    def handle(self, request: str) -> str:
        method, arguments = json.loads(request)
        return json.dumps(getattr(self, method)(*arguments), separators=(",", ":"))
