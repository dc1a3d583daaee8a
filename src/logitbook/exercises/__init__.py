"""The exercises: one module a chapter, and what a notebook calls to work on them."""

import dataclasses
import functools
import importlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from logitbook.checker.checking import look, verdict_on
from logitbook.checker.kinds import Analyse as Analyse
from logitbook.checker.kinds import Exercise as Exercise
from logitbook.checker.kinds import Explain as Explain
from logitbook.checker.kinds import Find as Find
from logitbook.checker.kinds import Interpret as Interpret
from logitbook.checker.kinds import Mistake as Mistake
from logitbook.checker.kinds import Predict as Predict
from logitbook.checker.kinds import Repair as Repair
from logitbook.checker.kinds import Write as Write
from logitbook.checker.verdicts import Verdict

KEYS_FORMAT = 3  # of the public keys in a private handout; each version only adds to the last


class Markdown(str):
    def _repr_markdown_(self) -> str:
        return str(self)


def chapters() -> list[int]:
    files = Path(__file__).parent.glob("chapter??.py*")
    return sorted(int(file.stem.removeprefix("chapter")) for file in files)


def of_chapter(number: int) -> list[Exercise]:
    if number not in chapters():
        raise ValueError(f"There is no chapter {number}. They run from 1 to {max(chapters())}.")
    return importlib.import_module(f"{__name__}.chapter{number:02}").EXERCISES


def of_the_book() -> Iterator[Exercise]:
    """Every exercise, in order. A chapter is loaded only when its turn comes."""
    for number in chapters():
        yield from of_chapter(number)


@functools.cache
def get(name: str) -> Exercise:
    for exercise in of_the_book():
        if exercise.name == name:
            return exercise
    raise ValueError(f"There is no exercise called {name!r}.")


def check(name: str, answer: Any) -> Verdict:
    """Try `answer` as the answer to the exercise `name`, and say what is wrong with it."""
    key = get(name).key(hidden=True)
    key = {**key, "public": len(key["question"]["cases"])}  # the book's cases are no secret
    return verdict_on(key, look(key, answer))


def checker(packed: str) -> Callable[[str, Any], Verdict]:
    """A `check` for a teacher's own exercises, from the public keys that a handout carries."""
    content = json.loads(packed)
    if content["format"] > KEYS_FORMAT:
        raise ValueError("This handout comes from a newer edition of the book. Update logitbook.")

    def check_privately(name: str, answer: Any) -> Verdict:
        if name not in content["keys"]:
            return check(name, answer)
        key = content["keys"][name]
        return dataclasses.replace(verdict_on(key, look(key, answer)), private=True)

    return check_privately


def hint(name: str, number: int = 1) -> Markdown:
    """One of an exercise's hints. Each gives away more than the one before."""
    hints = get(name).hints
    if number not in range(1, len(hints) + 1):
        raise ValueError(f"The hints for {name} are numbered 1 to {len(hints)}, not {number!r}.")
    return Markdown(f"**Hint {number} of {len(hints)}.** {hints[number - 1]}")


def solution(name: str) -> Markdown:
    """An exercise's worked solution."""
    return Markdown(get(name).worked_solution)
