"""The table within a sheet of cells: its header, its last row and its columns by name."""

import difflib
import re
import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.options import Options
from logitbook.fitting.spelling import is_number, key, tidy
from logitbook.fitting.wording import Answer, Doubt, listed

Rows = list[list[Any]]

TOP_ROWS = 100  # among which the header is looked for
MAX_FOOTER_ROWS = 20
FOOTER = re.compile(
    r"((grand )?totals?|sum|mean|average|median|count|summe|gesamt|mittelwert|moyenne|合計|平均|計)"
    r"( \(.*\))? ?:?|([#*]|(source|note)s? ?:).* .*"
)


@dataclass
class Cells:
    """A column. Where `numbers` has NaN, the cell is the next of `texts`."""

    numbers: Array
    texts: Array
    marks: frozenset[str] = frozenset()  # the decimal marks with which `numbers` were written

    @classmethod
    def of(cls, values: Iterable[Any]) -> Cells:
        values = list(values)
        numbers = np.array([v if type(v) in (int, float) else np.nan for v in values], float)
        texts = (values[i] for i in np.flatnonzero(np.isnan(numbers)).tolist())
        return cls(numbers, np.array(list(map(str, texts)), "T"))

    def __getitem__(self, keep: Array) -> Cells:
        return Cells(self.numbers[keep], self.texts[keep[np.isnan(self.numbers)]], self.marks)

    def at(self, i: int) -> str:
        number = self.numbers[i]
        return tidy(self.texts[np.isnan(self.numbers[:i]).sum()] if np.isnan(number) else number)

    def blank(self) -> Array:
        blank = np.isnan(self.numbers)
        blank[blank] = np.strings.strip(self.texts, " \t\xa0\u3000\x1a") == ""
        return blank


@dataclass
class Table:
    names: list[str]  # "" for a column with no name and no values
    columns: list[Cells]
    rows: Array  # the row numbers that a spreadsheet would show
    options: Options
    source: str = ""  # the file's name, and how it was opened
    sheets: list[str] = field(default_factory=list)
    point_is_likely: bool = True
    notes: list[str] = field(default_factory=list)

    def find(self, name: str) -> int:
        """The position of the one column with this name."""
        found = matches(self.names, name)
        if len(found) > 1:
            places = " and ".join(str(i + 1) for i in found)
            raise ValueError(f"Columns {places} share the name {listed([name])}. Rename one.")
        if found:
            return found[0]
        by_key = {key(own): own for own in self.names if own}
        close = difflib.get_close_matches(key(name), by_key, n=1)
        advice = f" Did you mean {listed([by_key[close[0]]])}?" if close else ""
        if not all(own.isascii() for own in self.names):
            advice += " If the names look garbled, give the encoding, or save the file as UTF-8."
        raise ValueError(
            f"There is no column {listed([name])}. "
            f"The columns are {listed(by_key.values(), most=30)}.{advice}"
        )

    def given(self, by_name: Mapping[str, Any], place: int) -> Any:
        """What an option that names columns says about this one."""
        return {self.find(name): value for name, value in by_name.items()}.get(place)


def matches(names: list[str], name: str) -> list[int]:
    name = tidy(name)
    exact = [i for i, own in enumerate(names) if own == name]
    return exact or [i for i, own in enumerate(names) if key(own) == key(name)]


def find_header(rows: Rows, wanted: Sequence[str], options: Options) -> int:
    """The number of the row of column names, below any title or export details. 0 for none."""
    if options.header is not None:
        if options.header > len(rows):
            raise ValueError(f"There is no row {options.header:,} to take the names from.")
        return options.header
    top = {n: set(row) - {""} for n, row in enumerate(rows[:TOP_ROWS], 1) if n not in options.skip}
    usual = statistics.mode([len(row) - row.count("") for row in rows if any(row)] or [1])
    wanted_keys, likeness = set(map(key, wanted)), {}
    for number, cells in top.items():
        words, named = sum(not is_number(c) for c in cells), len(wanted_keys & set(map(key, cells)))
        heads_numbers = words == len(cells) and any(map(is_number, top.get(number + 1, ())))
        unnamed = rows[number - 1][:1] == [""]  # the first column, as pandas and R leave it
        likeness[number] = (len(cells) > 1, named, min(words + unnamed, usual), heads_numbers)
        if words == usual > 2 and named == len(wanted_keys) and heads_numbers:
            break
    return max(likeness, key=lambda number: likeness[number], default=1)


def make_table(
    source: str, header: list[Any], top: int, columns: list[Cells], options: Options
) -> Table:
    """The rows below row `top`, without the empty ones, the skipped ones and the footer."""
    rows = np.arange(len(columns[0].numbers)) + top + 1
    blanks = [cells.blank() for cells in columns]
    keep = ~np.all(blanks, axis=0) & ~np.isin(rows, list(options.skip))
    notes = _drop_footer(columns, rows, keep)
    if not keep.any():
        raise ValueError("The file has no rows of data below its column names.")
    names = [re.sub(r"^'(.+)'$", r"\1", tidy(cell)) for cell in header]
    for i, blank in enumerate(blanks):
        names[i] = names[i] or ("" if blank[keep].all() else f"column {i + 1}")
    if not keep.all():
        columns = [cells[keep] for cells in columns]
    source += f", with its names in row {top}" if top else ", with no row of names"
    if skipped := np.isin(rows, list(options.skip)).sum():
        source += f" and {skipped:,} skipped"
    table = Table(names, columns, rows[keep], options, source, notes=notes)
    if options.header is None:
        _refuse_data_as_names(table, top)
    return table


def _refuse_data_as_names(table: Table, top: int) -> None:
    first_rows = range(min(len(table.rows), 20))
    named = [pair for pair in zip(table.names, table.columns, strict=True) if pair[0]]
    numbers = [name for name, _ in named if is_number(name)]
    words = len(named) - len(numbers)
    recurring = [name for name, cells in named if name in map(cells.at, first_rows)]
    # At most one cell, which could be an identifier, is neither a number nor like those below it.
    alike = len({*numbers, *recurring}) >= max(len({name for name, _ in named}) - 1, 1)
    alike = alike and len(recurring) + bool(numbers) > 1
    if alike or not words or not all(map(str.isdigit, numbers)):
        raise Doubt(
            f"Row {top} has {listed(table.names)}. That looks like data, "
            "not a row of column names.",
            Answer("read it as data, under the names 'column 1' and so on", "header", 0),
            Answer("take it as the names", "header", top),
        )


def _drop_footer(columns: list[Cells], rows: Array, keep: Array) -> list[str]:
    """Take the totals and notes below the data out of `keep`, and say so."""
    notes: list[str] = []
    for last in np.flatnonzero(keep)[: -MAX_FOOTER_ROWS - 1 : -1]:
        row = [cells.at(int(last)) for cells in columns]
        label = next(filter(None, row), "")
        is_note = len(columns) > 1 and set(row) <= {label, ""} and not is_number(label)
        if not (is_note or FOOTER.fullmatch(key(label))):
            break
        if np.sum(columns[row.index(label)].texts == label) > 1:
            break
        keep[last] = False
        notes.insert(0, f"Row {rows[last]:,}, {listed([label])}, is a footer and was left out.")
    return notes
