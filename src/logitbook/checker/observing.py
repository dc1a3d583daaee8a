"""The half of the checker that runs an answer. It knows the inputs and never the right results.

A question goes in and an observation comes out, both plain enough for JSON, so this half can
run in a sandbox while `judging` stays outside.
"""

import inspect
from collections.abc import Mapping, Sequence
from types import CodeType
from typing import Any

import numpy as np

from logitbook import datasets, taught
from logitbook.checker.ruling_out import watching
from logitbook.core.tracebacks import describe, remember_source

Json = dict[str, Any]

MAX_ITEMS, MAX_DEPTH, MAX_TEXT = 10_000, 5, 20_000


def taught_functions() -> dict[str, Any]:
    return {name: each for name, each in vars(taught).items() if hasattr(each, "__wrapped__")}


def given_names() -> dict[str, Any]:
    """What every case and solution may use without importing it."""
    return {**taught_functions(), "np": np, "datasets": datasets}


def define(source: str, name: str) -> Any:
    """What `source` binds to `name`."""
    namespace, filename = given_names(), f"<{name} {hash(source)}>"
    remember_source(filename, source)
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def as_plain_data(value: Any) -> Any:
    """`value` as numbers, text, lists and dicts, so that equal answers of any type compare."""
    items = 0

    def convert(part: Any, depth: int) -> Any:
        nonlocal items
        items += 1
        if items > MAX_ITEMS or depth > MAX_DEPTH or getattr(part, "size", 0) > MAX_ITEMS:
            raise OverflowError
        if isinstance(part, np.ndarray | np.generic):
            part = part.tolist()
        if part is None or isinstance(part, bool):
            return part
        if isinstance(part, str):
            return part[:MAX_TEXT]
        if isinstance(part, Mapping):
            return {str(key): convert(item, depth + 1) for key, item in part.items()}
        if isinstance(part, list | tuple | range):
            return [convert(item, depth + 1) for item in part]
        if hasattr(type(part), "__float__"):
            return float(part)
        return "..." if part is ... else f"<{type(part).__name__}>"

    try:
        return convert(value, 0)
    except OverflowError, TypeError:
        return f"<{type(value).__name__}, too large or too nested to compare>"


def _fingerprint(code: CodeType) -> tuple[Any, ...]:
    constants = [_fingerprint(c) if isinstance(c, CodeType) else repr(c) for c in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants


def _is_starter(answer: Any, starter: Any) -> bool:
    if not inspect.isfunction(starter):
        return bool(as_plain_data(answer) == as_plain_data(starter))
    return (
        inspect.isfunction(answer)
        and _fingerprint(answer.__code__) == _fingerprint(starter.__code__)
        and as_plain_data(answer.__defaults__) == as_plain_data(starter.__defaults__)
    )


def arguments_of(case: str) -> dict[str, Any]:
    return eval(compile(f"dict({case})", "<book case>", "eval"), given_names())


def call(function: Any, case: str, ruled_out: Sequence[str] = (), name: str = "") -> Json:
    """What happens when `function`, the answer to `name`, gets the arguments of `case`."""
    arguments = arguments_of(case)
    before = {each: repr(as_plain_data(value)) for each, value in arguments.items()}
    banned = {each: eval(each, given_names()) for each in ruled_out}
    try:
        # The browser has none of numpy's warnings, so none may count.
        with np.errstate(all="ignore"), watching(banned, name) as used:
            result = function(*arguments.values())
        value = as_plain_data(result)
    except (Exception, SystemExit) as problem:
        return {"error": describe(problem)}
    changed = [each for each, was in before.items() if repr(as_plain_data(arguments[each])) != was]
    return {"value": value, "changed": changed, "used": sorted(used)}


def observe(question: Json, answer: Any) -> Json:
    """`question` has the exercise's `name`, its `starter` and, for a function, its `cases`."""
    name, ruled_out = question["name"], question.get("ruled_out", ())
    if _is_starter(answer, define(question["starter"], name)):
        return {"attempted": False}
    if question["cases"] and callable(answer):
        calls = [call(answer, case, ruled_out, name) for case in question["cases"]]
        return {"attempted": True, "calls": calls}
    return {"attempted": True, "value": as_plain_data(answer)}
