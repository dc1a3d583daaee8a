"""How an exercise is declared. The notebooks, the site and the handouts all come from this."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from inspect import cleandoc
from textwrap import dedent
from typing import Any

from logitbook.checker.observing import Json, call, define


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """`name` is both the exercise's ID and the Python name that its answer defines.

    `prompt`, `hints` and `explanation` (the words of the worked solution) are Markdown.
    """

    name: str
    title: str
    prompt: str
    hints: Sequence[str] = ()
    explanation: str = ""
    marks: int = 1
    starter: str = ""
    solution: str = ""

    def __post_init__(self) -> None:
        if not (self.name.isascii() and self.name.isidentifier()):
            raise ValueError(f"An exercise's name must be a Python name, not {self.name!r}.")
        for name in ["prompt", "explanation"]:
            self._fill(name, cleandoc(getattr(self, name)))
        for name in ["starter", "solution"]:
            self._fill(name, dedent(getattr(self, name)).strip())

    def _fill(self, name: str, text: str) -> None:
        object.__setattr__(self, name, text)

    @property
    def kind(self) -> str:
        return type(self).__name__

    @property
    def full_prompt(self) -> str:
        return self.prompt

    @property
    def worked_solution(self) -> str:
        return f"```python\n{self.solution}\n```\n\n{self.explanation}"

    @functools.cache  # noqa: B019 (exercises live as long as the program)
    def key(self, hidden: bool = False) -> Json:
        """All that judging an answer needs, as plain data. `hidden` adds the hidden cases."""
        question = {"name": self.name, "starter": self.starter, "cases": self._cases(hidden)}
        return {"kind": self.kind, "question": question, **self._expectations(hidden)}

    def public_key(self) -> Json:
        """A key that a student may hold."""
        return self.key()

    def _cases(self, hidden: bool) -> list[str]:
        return []

    def _expectations(self, hidden: bool) -> Json:
        return {}


@dataclass(frozen=True)
class Mistake:
    """The solution with `old` replaced by `new`. An answer that behaves like it gets `hint`."""

    hint: str
    old: str
    new: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Write(Exercise):
    """Write a function. A case is its arguments in order, such as "x=np.array([1.0]), a=2".

    `also_right` is a right answer written another way, which shows that the cases are fair.
    """

    marks: int = 2
    cases: Sequence[str]
    hidden: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    also_right: str = ""
    tolerance: float = 1e-6

    def with_mistake(self, mistake: Mistake) -> str:
        if mistake.old not in self.solution:
            raise ValueError(f"The solution of {self.name} does not contain {mistake.old!r}.")
        return self.solution.replace(mistake.old, mistake.new)

    def _cases(self, hidden: bool) -> list[str]:
        return [*self.cases, *(self.hidden if hidden else [])]

    def _expectations(self, hidden: bool) -> Json:
        def calls(source: str) -> list[Json]:
            function = define(source, self.name)
            results = [call(function, case) for case in self._cases(hidden)]
            # An error's name is all that is compared; the rest would quote the solution.
            return [{"error": r["error"].split(":")[0]} if "error" in r else r for r in results]

        expected = calls(self.solution)
        for case, result in zip(self._cases(hidden), expected, strict=True):
            if "error" in result:
                raise ValueError(f"The solution of {self.name} raises {result['error']} on {case}.")
        return {
            "expected": [result["value"] for result in expected],
            "public": len(self.cases),
            "tolerance": self.tolerance,
            "mistakes": [
                {"hint": mistake.hint, "calls": calls(self.with_mistake(mistake))}
                for mistake in self.mistakes
            ],
        }


class Repair(Write):
    """Mend a function: the starter is whole, and wrong."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Predict(Exercise):
    """Choose among `options`, by letter. `wrong` has a hint for each letter but the right one."""

    options: Mapping[str, str]
    wrong: Mapping[str, str]

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.options.keys() - self.wrong.keys()) != 1:
            raise ValueError(f"{self.name}: `wrong` must name every option but one.")
        self._fill("starter", f'{self.name} = ...  # a letter in quotes, such as "a"')
        self._fill("solution", f'{self.name} = "{self.right}"')

    @property
    def right(self) -> str:
        return next(letter for letter in self.options if letter not in self.wrong)

    @property
    def full_prompt(self) -> str:
        options = [f"- **{letter}.** {text}" for letter, text in self.options.items()]
        return "\n".join([self.prompt, "", *options])

    @property
    def worked_solution(self) -> str:
        return f"**{self.right}.** {self.explanation}"

    def public_key(self) -> Json:
        return {**self.key(), "wrong": None}  # the wrong options would give the right one away

    def _expectations(self, hidden: bool) -> Json:
        return {"options": list(self.options), "wrong": dict(self.wrong)}


@dataclass(frozen=True, kw_only=True, eq=False)
class Find(Exercise):
    """Find values of the controls in `example` that, with `fixed`, meet every goal in `lab`.

    A goal is (readout, comparison, number), such as ("error", "<", 0.1). `example` and
    `also_right` are two settings that pass.
    """

    marks: int = 2
    lab: str
    fixed: Mapping[str, Any] = field(default_factory=dict)
    goals: Sequence[tuple[str, str, float]]
    example: Mapping[str, Any]
    also_right: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._fill("starter", self.source(dict.fromkeys(self.example, ...)))
        self._fill("solution", self.source(self.example))

    def source(self, settings: Mapping[str, Any]) -> str:
        pairs = [f'"{name}": {"..." if v is ... else repr(v)}' for name, v in settings.items()]
        return f"{self.name} = {{{', '.join(pairs)}}}"

    def _expectations(self, hidden: bool) -> Json:
        goals = [list(goal) for goal in self.goals]
        free = list(self.example)
        return {"lab": self.lab, "fixed": dict(self.fixed), "free": free, "goals": goals}


@dataclass(frozen=True, kw_only=True, eq=False)
class Explain(Exercise):
    """Answer in words or on paper. `explanation` is the model answer; there is no mark."""

    marks: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._fill("starter", f'{self.name} = r"""\n"""')
        self._fill("solution", f'{self.name} = r"""\n{self.explanation}\n"""')

    @property
    def worked_solution(self) -> str:
        return self.explanation
