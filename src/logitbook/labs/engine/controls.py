"""The four kinds of control, and the values that each accepts."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any


@dataclass(frozen=True)
class Slider:
    """A number from `low` to `high`. `whole` allows integers only."""

    name: str
    label: str
    low: float
    high: float
    default: float
    log: bool = False
    whole: bool = False

    def __post_init__(self) -> None:
        if self.log and self.low <= 0:
            raise ValueError(f"The slider {self.name} is logarithmic, so it must start above 0.")

    def accept(self, value: Any) -> float:
        in_range = isinstance(value, Real) and self.low <= float(value) <= self.high
        if not in_range or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(
                f"{self.name} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}."
            )
        return int(value) if self.whole else float(value)


@dataclass(frozen=True)
class Toggle:
    name: str
    label: str
    default: bool = False

    def accept(self, value: Any) -> bool:
        if value not in (True, False):
            raise ValueError(f"{self.name} must be True or False, not {value!r}.")
        return bool(value)


@dataclass(frozen=True)
class Choice:
    """One of `options`, which maps each value to its label. The first is the default."""

    name: str
    label: str
    options: Mapping[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.options))

    def accept(self, value: Any) -> str:
        if value not in list(self.options):
            raise ValueError(f"{self.name} must be one of {list(self.options)}, not {value!r}.")
        return str(value)


@dataclass(frozen=True)
class TextBox:
    name: str
    label: str
    default: str
    limit: int = 100_000

    def accept(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.limit:
            raise ValueError(f"{self.name} must be text of at most {self.limit:,} characters.")
        return value


Control = Slider | Toggle | Choice | TextBox
