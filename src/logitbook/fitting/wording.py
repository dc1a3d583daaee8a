"""How messages are worded, and the questions that only the reader can answer."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from logitbook.fitting.spelling import tidy


class Answer(NamedTuple):
    """An option that settles a doubt. `column` is for an option that is set column by column."""

    purpose: str
    option: str
    value: Any
    column: str | None = None


def as_argument(answer: Answer) -> str:
    value = answer.value if answer.column is None else {answer.column: answer.value}
    return f"{answer.option}={value!r}"


class Doubt(ValueError):
    """Python, the command and the box each spell the answers in their own way."""

    def __init__(self, question: str, *answers: Answer) -> None:
        super().__init__(question, *answers)
        self.question, self.answers = question, answers

    def worded(self, spell: Callable[[Answer], str]) -> str:
        ways = (f"To {answer.purpose}, give {spell(answer)}." for answer in self.answers)
        return " ".join([self.question, *ways])

    def __str__(self) -> str:
        return self.worded(as_argument)


def as_numbers(column: str, purpose: str = "read it as numbers") -> Answer:
    return Answer(purpose, "kinds", "numbers", column)


def as_categories(column: str, purpose: str = "read it as categories") -> Answer:
    return Answer(purpose, "kinds", "categories", column)


def skipping(rows: Iterable[int], already: Iterable[int]) -> list[Answer]:
    """Offered only for a few rows, such as more lines of header."""
    odd = sorted(map(int, rows))
    purpose = f"leave out row{'s' * (len(odd) > 1)} {in_turn(list(map(str, odd[:5])))}"
    return [Answer(purpose, "skip", sorted({*odd, *already}))] if 0 < len(odd) <= 5 else []


def in_turn(texts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def listed(items: Iterable[object], most: int = 8) -> str:
    """'a', 'b' and 'c', for a message."""
    texts = [tidy(item) for item in items]
    shown = [f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'" for text in texts[:most]]
    return in_turn(shown + [f"{len(texts) - most:,} more"] * (len(texts) > most))


def counted(number: float | np.number, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"
