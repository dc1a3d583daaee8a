"""What a column holds: numbers, or categories."""

from collections import Counter
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from logitbook.core.validation import Array
from logitbook.fitting import spelling
from logitbook.fitting.spelling import GAPS, counted, key, listed, tidy
from logitbook.fitting.table import Table


@dataclass
class Column:
    """Each distinct cell is read once; `codes` says which of them each row holds."""

    name: str
    rows: Array  # the row numbers in the file
    codes: Array | slice  # all of them in turn, for a column that is already plain numbers
    cells: Array
    numbers: Array  # NaN for a gap or a word
    gaps: Array
    unit: str = ""
    all_quantities: bool = False  # every cell is a number, with or without the same unit

    @property
    def missing(self) -> Array:
        return self.gaps[self.codes]

    @property
    def words(self) -> Array:
        return np.isnan(self.numbers) & ~self.gaps

    def is_numeric(self) -> bool:
        """Whether numbers outweigh words, by rows or by distinct values."""
        numbers, words = ~np.isnan(self.numbers), self.words
        by_rows = numbers[self.codes].sum() >= words[self.codes].sum()
        mixed_units = self.all_quantities and numbers.any()
        return bool(by_rows or numbers.sum() > words.sum() or mixed_units)

    def as_numbers(self) -> Array:
        """A number for each row, NaN where it is missing."""
        strays = np.flatnonzero((self.words | np.isinf(self.numbers))[self.codes])
        if len(strays):
            cell = self.cells[self.codes][strays[0]]
            others = f" (and {counted(len(strays) - 1, 'more row')} like it)" * (len(strays) > 1)
            raise ValueError(
                f"Column {listed([self.name])} holds numbers{' in ' * bool(self.unit)}{self.unit}, "
                f"but row {self.rows[strays[0]]} has {listed([cell])}{others}. Correct or empty "
                "the cell, or leave the column out of the features. If the column really holds "
                "categories, name one of them in baselines."
            )
        return self.numbers[self.codes]

    def as_categories(self) -> "Categories":
        """Spellings of one word, or of one number, make one category. Numbers sort first."""
        codes, cells, numbers, gaps = self.codes, self.cells, self.numbers, self.gaps
        if isinstance(codes, slice):
            codes, cells = pd.factorize(numbers, use_na_sentinel=False)
            numbers, gaps = cells, np.isnan(cells)
        counts = np.bincount(codes, minlength=len(cells))
        members: dict[tuple[float, str], list[int]] = {}
        labels = {}
        for i in np.flatnonzero(~gaps).tolist():
            is_word = np.isnan(numbers[i])
            labels[i] = tidy(cells[i] if is_word or self.unit else numbers[i])
            order = (np.inf, key(labels[i])) if is_word else (numbers[i], "")
            members.setdefault(order, []).append(i)
        places, spellings = np.full(len(cells), -1), []
        for place, (_, own) in enumerate(sorted(members.items())):
            places[own] = place
            commonest_first = sorted(own, key=lambda i: -counts[i])
            spellings.append(list(dict.fromkeys(labels[i] for i in commonest_first)))
        return Categories(places[codes], spellings)

    def distinct(self) -> int:
        """How many different cells there are, gaps aside."""
        return len(pd.unique(self.cells[~self.gaps]))


@dataclass
class Categories:
    codes: Array  # for each row, a position in `spellings`, or -1 for a gap
    spellings: list[list[str]]  # for each category, in order, with the commonest spelling first

    @property
    def labels(self) -> list[str]:
        return [spellings[0] for spellings in self.spellings]

    def within(self, keep: Array) -> "Categories":
        """The categories of the kept rows, which must have no gaps."""
        present, codes = np.unique(self.codes[keep], return_inverse=True)
        return Categories(codes, [self.spellings[i] for i in present])


def position(value: object, labels: list[str]) -> int | None:
    """Which label the caller means by this value: 1, 1.0 and "1" are all the same."""
    as_number = spelling.to_number(tidy(value), ".")
    meant = {key(value), key(as_number)} if np.isfinite(as_number) else {key(value)}
    return next((i for i, label in enumerate(labels) if key(label) in meant), None)


def read_column(table: Table, place: int, name: str) -> Column:
    series = table.cells[place]
    rows = series.index.to_numpy()
    if series.dtype.kind in "iuf":
        numbers = series.to_numpy(float, na_value=np.nan)
        return Column(name, rows, slice(None), numbers, numbers, np.isnan(numbers))

    codes, distinct = pd.factorize(series.to_numpy(object), use_na_sentinel=False)
    gaps = pd.isna(distinct)
    numbers = np.full(len(distinct), np.nan)
    texts: dict[int, str] = {}
    for i in np.flatnonzero(~gaps).tolist():
        cell = distinct[i]
        if isinstance(cell, Real) and not isinstance(cell, bool):
            numbers[i] = cell
        else:
            texts[i] = str(cell)
    keys = {i: key(text) for i, text in texts.items()}
    no_value = GAPS - {"-"} if "+" in keys.values() else GAPS
    gaps[[i for i in keys if keys[i] in no_value]] = True

    parts = {i: spelling.split_unit(text) for i, text in texts.items() if not gaps[i]}
    units = Counter(unit for digits, unit in parts.values() if digits)
    units[""] += int(np.sum(~np.isnan(numbers)))
    unit = max(units, key=lambda unit: (units[unit], not unit))
    if unit and units[unit] <= max(1, np.sum(~gaps) / 2):
        unit = ""  # codes such as 1A, 1B and 2B are words
    if unit:
        numbers[:] = np.nan
    digits = {i: own for i, (own, own_unit) in parts.items() if own and own_unit == unit}
    column = Column(name, rows, codes, distinct, numbers, gaps, unit)
    column.all_quantities = len(units) <= 2 and all(own for own, _ in parts.values())
    mark = _decimal_mark(column, digits, table)
    for i, own in digits.items():
        numbers[i] = spelling.to_number(own, mark)
    return column


def _decimal_mark(column: Column, digits: dict[int, str], table: Table) -> str:
    """The mark that the column's own numbers show, or else the one that the file does."""
    marks = Counter(spelling.decimal_marks(digits.values()))
    if marks:
        return marks.most_common(1)[0][0]
    in_doubt = [i for i, own in digits.items() if spelling.IN_DOUBT.fullmatch(own)]
    if table.decimal or not in_doubt:
        return table.decimal or "."
    has_commas = any("," in digits[i] for i in in_doubt)
    has_hundreds = any(len(own) == 3 and own.isdigit() for own in digits.values())  # 950, 1.050
    if table.point_is_likely and not has_commas and not has_hundreds:
        return "."
    text = digits[in_doubt[0]]
    row = column.rows[np.argmax(column.codes == in_doubt[0])]
    raise ValueError(
        f"Column {listed([column.name])} has {listed([text])} in row {row}, and nothing in the "
        f"file says which it means. Give decimal='.' to read {spelling.to_number(text, '.'):g}, "
        f"or decimal=',' to read {spelling.to_number(text, ','):g}."
    )
