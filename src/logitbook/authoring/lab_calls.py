"""Reads a `lab(...)` call in a cell or a link, so that the site can mean what a notebook does."""

import ast
import inspect
import re
from dataclasses import dataclass
from typing import Any

from logitbook import labs
from logitbook.checker.observing import given_names
from logitbook.labs.engine import Lab

# [words](03-descent.ipynb 'lab("descent", a0=5)'): in Jupyter, hovering over it shows the call.
LINK = re.compile(
    r"\[(?P<text>[^]]+)\]\((?P<page>[\w-]+)\.ipynb "
    r"""(?P<quote>['"])(?P<call>lab\(.*?\))(?P=quote)\)"""
)


@dataclass(frozen=True)
class LabCall:
    """`changes` has the settings that the call gives, checked."""

    lab: Lab
    changes: dict[str, Any]
    simple: bool = False


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # a magic, perhaps
        return []


def _calls_lab(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "lab"


def is_call(source: str) -> bool:
    """Whether `source` is one call of `lab`, with at most comments beside it."""
    match _statements(source):
        case [ast.Expr(value)]:
            return _calls_lab(value)
    return False


def has_call(source: str) -> bool:
    return any(_calls_lab(node) for each in _statements(source) for node in ast.walk(each))


def _record(name: str, algorithm: Any = None, *, simple: bool = False, **changes: Any) -> LabCall:
    lab = labs.get(name)
    if algorithm is not None and inspect.unwrap(algorithm) is not lab.algorithm:
        raise ValueError("On the site, a lab starts with the book's algorithm and no other.")
    settings = lab.settings(**changes)
    if lab.around(settings) is not lab:
        raise ValueError("On the site, a lab keeps its axes, so its points must lie on them.")
    return LabCall(lab, {control: settings[control] for control in changes}, simple)


def read(source: str) -> LabCall:
    failure = f"The site cannot show {source.strip()}."
    match _statements(source):
        case [ast.Expr(ast.Call(_, arguments, keywords))]:
            call = ast.Expression(ast.Call(ast.Name("lab", ast.Load()), arguments, keywords))
        case _:
            raise ValueError(f"{failure} That is not one call.")
    try:
        code = compile(ast.fix_missing_locations(call), "<book lab>", "eval")
        return eval(code, {**given_names(), "lab": _record})
    except NameError as problem:
        raise ValueError(
            f"{failure} It runs no cell before a lab, so write out the value of {problem.name}."
        ) from None
    except (TypeError, ValueError) as problem:
        raise ValueError(f"{failure} {problem}") from None
