"""Reads an answer back out of a notebook's cell, as the text of its box on the website."""

import ast
import re

from logitbook import exercises
from logitbook.checker.judging import chosen
from logitbook.exercises import Explain, Predict


def _last_text_given(name: str, source: str) -> object:
    """What the cell last assigns to `name`, or hands straight to `check`."""
    given = None
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name(target)], value) if target == name:
                given = ast.literal_eval(value)
            case ast.Expr(ast.Call(ast.Name("check"), [_, ast.Constant(value)])):
                given = value
    return given


def box_text(name: str, source: str) -> str | None:
    """None where the box cannot hold the answer, such as a choice that code works out."""
    exercise = exercises.get(name)
    if not isinstance(exercise, Predict | Explain):
        ending = rf"""^(check\(["']{name}["'], *{name}\) *|# Stuck\? Run hint.*)$\n?"""
        return re.sub(ending, "", source.replace("\r\n", "\n"), flags=re.MULTILINE).rstrip()
    try:
        given = _last_text_given(name, source)
    except SyntaxError, ValueError, TypeError:
        return None
    if not isinstance(given, str):
        return "" if given is ... else None
    if isinstance(exercise, Explain):
        return given.removeprefix("\n").removesuffix("\n")
    letter = chosen(given)
    return letter if letter in exercise.options else None
