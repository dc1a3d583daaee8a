"""How an exercise is declared. The notebooks, the site and the handouts all come from this."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from inspect import cleandoc, isfunction, signature
from textwrap import dedent
from typing import Any, ClassVar

from logitbook import labs
from logitbook.checker.cases import in_order
from logitbook.checker.judging import COMPARISONS, judge
from logitbook.checker.observing import Json, as_plain_data, call, define, given_names, observe
from logitbook.checker.ruling_out import code_of
from logitbook.core.tracebacks import describe


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """`name` is both the exercise's ID and the Python name that its answer defines.

    `prompt`, `hints` and `explanation` (the words of the worked solution) are Markdown.
    """

    # Whether the last attempt counts, and not the best, which trying them all would give.
    last_counts: ClassVar[bool] = False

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
        return {"kind": self.kind, "question": self._question(hidden), **self._expectations(hidden)}

    def public_key(self) -> Json:
        """A key that a student may hold."""
        return self.key()

    def require_passable(self) -> None:
        """Try the exercise's own solution on it."""
        key = self.key(hidden=True)
        verdict = judge(key, observe(key["question"], self._defined_by("solution")))
        if self.marks and not verdict.passed:
            part = "example" if isinstance(self, Find) else "solution"
            raise ValueError(f"The {part} of {self.name} does not pass: {verdict!r}")

    def _defined_by(self, part: str, source: str = "") -> Any:
        try:
            return define(source or getattr(self, part), self.name)
        except Exception as problem:
            raise ValueError(
                f"The {part} of {self.name} must run, and define {self.name}. {describe(problem)}"
            ) from None

    def _question(self, hidden: bool) -> Json:
        return {"name": self.name, "starter": self.starter, "cases": []}

    def _expectations(self, hidden: bool) -> Json:
        return {}


@dataclass(frozen=True)
class Mistake:
    """The solution with `old` replaced by `new`. An answer that behaves like it gets `hint`."""

    hint: str
    old: str
    new: str

    def made_in(self, exercise: Exercise) -> str:
        if self.old not in exercise.solution:
            raise ValueError(f"The solution of {exercise.name} does not contain {self.old!r}.")
        return exercise.solution.replace(self.old, self.new)


@dataclass(frozen=True, kw_only=True, eq=False)
class Write(Exercise):
    """Write a function. A case is its arguments by name, such as "x=np.array([1.0]), a=2".

    `also_right` is a right answer written another way, which shows that the cases are fair.
    `ruled_out` and `keeps_inputs` hold an answer to what the prompt forbids.
    """

    marks: int = 2
    cases: Sequence[str]
    hidden: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    also_right: str = ""
    tolerance: float = 1e-6
    ruled_out: Sequence[str] = ()
    keeps_inputs: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cases or str in (type(self.cases), type(self.hidden)):
            raise ValueError(
                f"{self.name}: `cases` and `hidden` are lists, with at least one case."
            )
        try:
            for name in self.ruled_out:
                code_of(eval(name, given_names()))
        except Exception:
            raise ValueError(
                f"{self.name}: `ruled_out` is a list of the book's functions, or of those that "
                f'numpy writes in Python, such as ["roc", "np.mean"]. {name!r} is not one.'
            ) from None

    def _parameters_of(self, part: str) -> list[str]:
        function = self._defined_by(part)
        return list(signature(function).parameters) if isfunction(function) else []

    @property
    def parameters(self) -> list[str]:
        """The starter's, which is the order in which every answer gets its arguments."""
        wanted, solved = map(self._parameters_of, ["starter", "solution"])
        if solved != wanted and sorted(solved) == sorted(wanted):
            raise ValueError(
                f"The starter of {self.name} takes {wanted}, but its solution {solved}."
            )
        return wanted

    def _cases(self, hidden: bool) -> list[str]:
        parameters = self.parameters
        try:
            return [
                in_order(case, parameters)
                for case in [*self.cases, *(self.hidden if hidden else [])]
            ]
        except ValueError as problem:
            raise ValueError(f"{self.name}: {problem}") from None

    def _question(self, hidden: bool) -> Json:
        own = {"cases": self._cases(hidden), "ruled_out": list(self.ruled_out)}
        return {**super()._question(hidden), **own}

    def _expectations(self, hidden: bool) -> Json:
        cases = self._cases(hidden)

        def calls(function: Any) -> list[Json]:
            results = [call(function, case) for case in cases]
            # An error's name is all that is compared; the rest would quote the solution.
            return [{"error": r["error"].split(":")[0]} if "error" in r else r for r in results]

        expected = calls(self._defined_by("solution"))
        mistaken = [self._defined_by("mistake", m.made_in(self)) for m in self.mistakes]
        for case, result in zip(cases, expected, strict=True):
            if "error" in result:
                raise ValueError(f"The solution of {self.name} raises {result['error']} on {case}.")
        return {
            "expected": [result["value"] for result in expected],
            "public": len(self.cases),
            "tolerance": self.tolerance,
            "keeps_inputs": self.keeps_inputs,
            "mistakes": [
                {"hint": mistake.hint, "calls": calls(function)}
                for mistake, function in zip(self.mistakes, mistaken, strict=True)
            ],
        }


class Repair(Write):
    """Mend a function: the starter is whole, and wrong."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Predict(Exercise):
    """Choose among `options`, by letter. `wrong` has a hint for each letter but the right one."""

    last_counts = True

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


class Interpret(Predict):
    """Choose what a fit says."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Analyse(Exercise):
    """Give a number, to `within` that distance of the one that `solution` works out."""

    last_counts = True

    marks: int = 2
    within: float
    mistakes: Sequence[Mistake] = ()
    also_right: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.within > 0:
            raise ValueError(f"{self.name}: `within` must be above 0.")
        self._fill("starter", f"{self.name} = ...  # a number, to within {self.within:g}")

    def public_key(self) -> Json:
        return {**self.key(), "number": None, "mistakes": []}

    def _number(self, part: str, source: str = "") -> float:
        number = as_plain_data(self._defined_by(part, source))
        if not (isinstance(number, float) and math.isfinite(number)):
            raise ValueError(f"The {part} of {self.name} must give a number, not {number!r}.")
        return number

    def _expectations(self, hidden: bool) -> Json:
        mistakes = [
            {"hint": m.hint, "number": self._number("mistake", m.made_in(self))}
            for m in self.mistakes
        ]
        return {"number": self._number("solution"), "within": self.within, "mistakes": mistakes}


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
        readouts, goals = labs.get(self.lab).readouts, [list(goal) for goal in self.goals]
        for goal in goals:
            if len(goal) != 3 or goal[0] not in readouts or goal[1] not in COMPARISONS:
                raise ValueError(
                    f"{self.name}: the goal {goal} must be one of {list(readouts)}, "
                    f"one of {list(COMPARISONS)}, and a number."
                )
        for name in self.fixed.keys() & self.example.keys():
            raise ValueError(f"{self.name}: {name} is in both `fixed` and `example`.")
        free = list(self.example)
        return {"lab": self.lab, "fixed": dict(self.fixed), "free": free, "goals": goals}


@dataclass(frozen=True, kw_only=True, eq=False)
class Explain(Exercise):
    """Answer in words or on paper. `explanation` is the model answer; there is no mark."""

    last_counts = True

    marks: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self._fill("starter", f'{self.name} = r"""\n"""')
        self._fill("solution", f'{self.name} = r"""\n{self.explanation}\n"""')

    @property
    def worked_solution(self) -> str:
        return self.explanation
