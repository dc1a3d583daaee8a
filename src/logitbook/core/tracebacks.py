"""Describes an exception in a reader's code by their lines alone."""

import linecache
import traceback
from pathlib import Path

import numpy as np

from logitbook.core import PACKAGE

NOT_THE_READERS = (
    str(PACKAGE),
    str(Path(np.__file__).parent),
    str(Path(traceback.__file__).parent),
    "<book",
    "<frozen",
)
MAX_LINES, MAX_LENGTH = 3, 600


def remember_source(filename: str, source: str) -> None:
    """Let an error in code that was compiled under `filename` show its lines."""
    linecache.cache[filename] = (0, None, source.splitlines(keepends=True), filename)


def describe(problem: BaseException) -> str:
    """The exception's name and message, then the innermost of the reader's own lines."""
    text = problem.msg if isinstance(problem, SyntaxError) else str(problem)
    summary = f"{type(problem).__name__}: {text[:MAX_LENGTH]}".rstrip(": ")
    places = [
        (frame.lineno, frame.line)
        for frame in traceback.extract_tb(problem.__traceback__)
        if not frame.filename.startswith(NOT_THE_READERS)
    ]
    if isinstance(problem, SyntaxError):
        places = [(problem.lineno, problem.text)]
    lines = [f"  line {number}: {(line or '').strip()[:MAX_LENGTH]}" for number, line in places]
    return "\n".join([summary, *list(dict.fromkeys(lines))[-MAX_LINES:]])
