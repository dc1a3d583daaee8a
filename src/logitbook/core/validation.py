"""Input checks for the public API, kept outside the taught code.

Each alias below is a type and a rule at once. `checked` reads a function's annotations and
applies their rules, so the function's own body can stay as short as its equation.
"""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

Array = np.ndarray[Any, Any]

MAX_COUNT = 10_000_000
NOT_A_TIME = float(np.iinfo(np.int64).min)  # what numpy makes of NaT


@dataclass(frozen=True)
class Rule:
    """Finite numbers. Arguments that name the same axis must agree on its length."""

    axes: tuple[str, ...] | None = None
    labels: tuple[int, ...] | None = None
    low: float = -np.inf
    high: float = np.inf
    above: float = -np.inf
    whole: bool = False
    or_one: bool = False  # one point may stand for a list of one
    also: tuple[Callable[[Array], Any], str] | None = None  # a test, and what it asks for
    may_be_empty: bool = False
    with_the_rest: Callable[[dict[str, Any]], None] | None = None  # a check of all the arguments

    def apply(self, name: str, given: object) -> Any:
        try:
            array = np.asarray(given, dtype=float)
        except (TypeError, ValueError) as problem:
            raise TypeError(f"{name} must hold numbers only: {problem}") from None
        if array.size == 0:
            if self.may_be_empty:
                return array
            raise ValueError(f"{name} is empty.")
        # These settle most rules in two quick passes, and a reader's loop comes here at each step.
        least, most = (array.min(), array.max()) if array.ndim else [array.item()] * 2
        if least == NOT_A_TIME or _is_masked(given):
            raise ValueError(f"{name} has missing values (NaT, or masked). Leave those rows out.")
        if self.or_one and array.ndim + 1 == len(self.axes or ()):
            array = array[None]
        if self.axes is not None and array.ndim != len(self.axes):
            wanted = f"of shape ({', '.join(self.axes)})" if self.axes else "a single number"
            raise ValueError(f"{name} must be {wanted}, but its shape is {array.shape}.")

        def refuse(bad: Array, wanted: str) -> None:
            if bad.any():
                raise ValueError(f"{name} must be {wanted}, but it holds {array[bad][0]:g}.")

        if not -np.inf < least <= most < np.inf:
            refuse(~np.isfinite(array), "finite")
        if self.labels:
            no, yes = self.labels
            refuse((array != no) & (array != yes), f"labels {no} or {yes}")
        if least < self.low or least <= self.above or most > self.high:
            refuse(array < self.low, f"at least {self.low:,}")
            refuse(array <= self.above, f"above {self.above:,}")
            refuse(array > self.high, f"at most {self.high:,}")
        if self.also and not self.also[0](array):
            raise ValueError(f"{name} must {self.also[1]}. Its shape is {array.shape}.")
        if self.whole:
            refuse(array != np.round(array), "whole")
            array = array.astype(np.int64)
        return array if array.ndim else array.item()


class ShufflerRule(Rule):
    def apply(self, name: str, given: object) -> Any:
        if not hasattr(given, "permutation"):
            raise TypeError(
                f"{name} must be a random generator, such as np.random.RandomState(0), "
                f"but it is {given!r}."
            )
        return given


class WordsRule(Rule):
    def apply(self, name: str, given: object) -> Any:
        words = np.asarray(given, dtype=object)
        if words.ndim != 1 or not words.size or not all(isinstance(w, str) for w in words):
            raise TypeError(f'{name} must be a column of words, with "" for a gap.')
        return words.astype(str)


def _is_masked(given: object) -> bool:
    if isinstance(given, list | tuple) and isinstance(given[0], np.ndarray):
        return any(map(_is_masked, given))
    return hasattr(given, "recordmask") and bool(np.any(given.recordmask))


def require_bias_last(phi: Array, lam: float) -> None:
    if lam and (np.ptp(phi[:, -1]) or not phi[0, -1]):
        raise ValueError(
            "The penalty spares the last weight, as the bias, so the last column of phi must be "
            "the ones. with_bias puts them there."
        )


def _require_column(given: dict[str, Any]) -> None:
    j, count = given["j"], given["phi"].shape[1]
    if j >= count:
        raise ValueError(f"j must be below {count}, the number of weights, but it is {j}.")


def _require_rows_for(name: str) -> Callable[[dict[str, Any]], None]:
    def require(given: dict[str, Any]) -> None:
        parts, rows = given[name], len(given["t"])
        if parts > rows:
            raise ValueError(f"{name} must be at most the {rows} rows, but it is {parts}.")

    return require


def _require_categories(given: dict[str, Any]) -> None:
    categories = given["categories"]
    if isinstance(categories, str) or not len(categories):
        raise ValueError(f"categories must be a list of words, but it is {categories!r}.")


Number = Annotated[float, Rule(())]
Positive = Annotated[float, Rule((), above=0)]
NonNegative = Annotated[float, Rule((), low=0)]
Share = Annotated[float, Rule((), low=0, high=1)]
Count = Annotated[int, Rule((), low=0, high=MAX_COUNT, whole=True)]
PositiveCount = Annotated[int, Rule((), low=1, high=MAX_COUNT, whole=True)]
Seed = Annotated[int, Rule((), low=0, high=2**32 - 1, whole=True)]
Shuffler = Annotated[Any, ShufflerRule()]
Penalty = Annotated[
    float, Rule((), low=0, with_the_rest=lambda rest: require_bias_last(rest["phi"], rest["lam"]))
]
ColumnNumber = Annotated[int, Rule((), low=0, whole=True, with_the_rest=_require_column)]
Folds = Annotated[int, Rule((), low=2, whole=True, with_the_rest=_require_rows_for("folds"))]
Bins = Annotated[int, Rule((), low=1, whole=True, with_the_rest=_require_rows_for("bins"))]
Words = Annotated[Array, WordsRule(with_the_rest=_require_categories)]
Numbers = Annotated[Any, Rule()]
Uncertain = Annotated[Any, Rule(above=0, also=(lambda p: p.max() < 1, "be below 1"))]
Knots = Annotated[Any, Rule(("knots",), may_be_empty=True)]
Cases = Annotated[Array | None, Rule(("points",), above=0)]
Grid = Annotated[Array, Rule(("grid rows", "grid columns"))]
Inputs = Annotated[Array, Rule(("points",))]
Labels = Annotated[Array, Rule(("points",), labels=(0, 1))]
Signs = Annotated[Array, Rule(("points",), labels=(-1, 1))]
Probabilities = Annotated[Array, Rule(("points",), low=0, high=1)]
Features = Annotated[Array, Rule(("points", "features"))]
RowOrRows = Annotated[Array, Rule(("points", "features"), or_one=True)]
LabelOrLabels = Annotated[Array, Rule(("points",), labels=(0, 1), or_one=True)]
Weights = Annotated[Array, Rule(("features",))]
StartingWeights = Annotated[Array | None, Rule(("features",))]
Point = Annotated[Array, Rule(("features",))]
Label = Annotated[float, Rule((), labels=(0, 1))]
Sign = Annotated[float, Rule((), labels=(-1, 1))]
BothLabels = Annotated[Array, Rule(("points",), (0, 1), also=(np.ptp, "hold both 0 and 1"))]
Columns = Annotated[Array, Rule(also=(lambda X: X.ndim in (1, 2), "have a row for each point"))]
Table = Annotated[Array, Rule(("points", "columns"))]
Reference = Annotated[Array, Rule(("reference points", "columns"))]
Amounts = Annotated[Array, Rule(("points", "columns"), low=0)]
ReferenceAmounts = Annotated[Array, Rule(("reference points", "columns"), low=0)]
Pairs = Annotated[Array, Rule(also=(lambda X: X.shape[1:] == (2,), "have two columns"))]
Scores = Annotated[Array, Rule(also=(np.ndim, "have a score for each class"))]
WeightTable = Annotated[Array, Rule(("features", "classes"))]
OneHot = Annotated[
    Array,
    Rule(("points", "classes"), (0, 1), also=(lambda T: all(T.sum(1) == 1), "have one 1 a row")),
]


def checked[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Return `function` behind the rules that its annotations carry."""
    signature = inspect.signature(function)
    rules: dict[str, Rule] = {
        name: parameter.annotation.__metadata__[0]
        for name, parameter in signature.parameters.items()
        if hasattr(parameter.annotation, "__metadata__")
    }

    @functools.wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        call = signature.bind(*args, **kwargs)
        lengths: dict[str, tuple[str, int]] = {}
        for name, given in call.arguments.items():
            if name not in rules or given is signature.parameters[name].default:
                continue
            value = call.arguments[name] = rules[name].apply(name, given)
            for index, axis in enumerate(rules[name].axes or ()):
                length = value.shape[index]
                other, expected = lengths.setdefault(axis, (name, length))
                if length != expected:
                    raise ValueError(f"{other} has {expected} {axis}, but {name} has {length}.")
        for name in call.arguments.keys() & rules.keys():
            if check := rules[name].with_the_rest:
                check(call.arguments)
        return function(*call.args, **call.kwargs)

    return guarded
