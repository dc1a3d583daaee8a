"""What the reader can say about how a file is to be read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from numbers import Integral

KINDS = ("numbers", "categories")
Words = Collection[object]


@dataclass(frozen=True)
class Options:
    sheet: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: int | None = None
    skip: Collection[int] = ()
    kinds: Mapping[str, str] = field(default_factory=dict)
    gaps: Words | Mapping[str, Words] | None = None
    with_baselines: Collection[str] = ()  # columns that are therefore not numbers

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', but it is {self.decimal!r}.")
        if self.header is not None and not (isinstance(self.header, Integral) and self.header >= 0):
            raise ValueError(f"header must be a row's number, or 0 for none, not {self.header!r}.")
        if not isinstance(self.skip, Collection) or not all(
            isinstance(row, Integral) and row > 0 for row in self.skip
        ):
            raise ValueError("skip must be a list of row numbers, counted from 1, such as [2, 3].")
        if not isinstance(self.kinds, Mapping) or any(k not in KINDS for k in self.kinds.values()):
            raise ValueError("kinds must give 'numbers' or 'categories' for each column named.")
