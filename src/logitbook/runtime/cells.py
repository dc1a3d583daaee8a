"""Runs a reader's cells, on the website and in the grader's sandbox alike."""

import ast
import re
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any

import numpy as np

import logitbook
from logitbook.core.tracebacks import remember_source

Namespace = dict[str, Any]


def new_namespace() -> Namespace:
    """What a handout's first cell imports."""
    names = {name: getattr(logitbook, name) for name in logitbook.__all__}
    return {**names, "np": np, "__name__": "__main__"}


def compile_statements(tree: ast.Module, source: str, filename: str) -> Iterator[CodeType]:
    """Each statement of `tree`, which was parsed from `source`. One at a time, as IPython does."""
    remember_source(filename, source)
    for node in tree.body:
        if isinstance(node, ast.Expr):
            yield compile(ast.Expression(node.value), filename, "eval")
        else:
            yield compile(ast.Module([node], []), filename, "exec")


def run(statements: Iterable[CodeType], namespace: Namespace) -> Any:
    """The value that a notebook would show: the last statement's, if that is an expression."""
    value = None
    for statement in statements:
        value = eval(statement, namespace)
    return value


def defined_names(source: str) -> set[str]:
    """The names that `source` sets out to define, by its text, since it may not parse."""
    return set(re.findall(r"^[ \t]*(?:def +)?(\w+) *[(=:]", source, re.MULTILINE))
