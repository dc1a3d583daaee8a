"""Tables in which a row stands for many cases."""

import random
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting import wording
from logitbook.fitting.columns import Column, read_column
from logitbook.fitting.spelling import PLAIN, tidy
from logitbook.fitting.table import Cells, Table
from logitbook.fitting.wording import Answer, Doubt, listed

MAX_ROWS = 50_000  # of a table that is asked about
MAX_COUNT = 1e12


def read_counts(table: Table, place: int, used: Collection[int]) -> Column:
    options = replace(table.options, kinds={table.names[place]: "numbers"})
    column = read_column(replace(table, options=options), place, used)
    values = column.values
    wrong = (values < 0) | (values % 1 > 0) | (values > MAX_COUNT) | (column.unit == "%")
    if wrong.any():
        raise ValueError(
            f"Column {listed([column.name])} must hold counts of cases, which are whole numbers "
            f"from 0 to {MAX_COUNT:,.0f}, but row {table.rows[wrong][0]} has "
            f"{tidy(values[wrong][0])}{column.unit}."
        )
    if not np.any(values > 0):
        raise ValueError(f"Column {listed([column.name])} counts no cases at all.")
    return column


def cases(keep: Array, counts: Column | None = None) -> tuple[Array | slice, Array | None]:
    """The rows to fit, and how many cases each stands for."""
    if counts is None:
        return slice(None) if keep.all() else keep, None
    rows = keep & (counts.values > 0)
    return rows, counts.values[rows]


def trials(
    keep: Array, successes: Column, total: Column, rows: Array
) -> tuple[Array, Array, Array]:
    """Each row twice, for its failures and for its successes: (rows, counts, labels)."""
    failures = total.values - successes.values
    if np.any(failures < 0):
        raise ValueError(
            f"In row {rows[failures < 0][0]}, {listed([successes.name])} is more than "
            f"{listed([total.name])}. The trials must count the successes and the failures."
        )
    counts = np.array([failures, successes.values])
    t, places = np.nonzero(keep & (counts > 0))
    if len(set(t.tolist())) < 2:
        raise ValueError("A fit needs both successes and failures, among the complete rows.")
    return places, counts[t, places], t.astype(float)


def _codes(cells: Cells) -> Array:
    """A whole number for each row, the same where the cells are."""
    codes = np.unique(cells.numbers, return_inverse=True)[1]
    codes[np.isnan(cells.numbers)] += np.unique(cells.texts, return_inverse=True)[1]
    return codes


def _has_fractions(numbers: Array) -> bool:
    return bool(np.any(numbers > np.floor(numbers)))


def _could_count(cells: Cells) -> bool:
    if _has_fractions(cells.numbers[:50]):  # most columns end here
        return False
    texts = [text.translate(PLAIN["."]).replace(".", "") for text in cells.texts[:50].tolist()]
    numbers, texts = cells.numbers[~np.isnan(cells.numbers)], list(filter(None, texts))
    whole = all(map(str.isdigit, texts)) and not _has_fractions(numbers) and np.all(numbers >= 0)
    return bool(whole and (texts or np.any(numbers > 1)))


def refuse_unspoken_counts(table: Table, outcome: int, features: Collection[int]) -> None:
    """In a table of counts no row has a copy, and most have a twin with the other outcome."""
    rows = len(table.rows)
    if not 4 <= rows <= MAX_ROWS:
        return
    others = [i for i in range(len(table.columns)) if i != outcome]
    suspects = [i for i in others if _could_count(table.columns[i])]
    suspects = [i for i in suspects if not table.given(table.options.kinds, i)]
    if not suspects:
        return
    others = [i for i in others if not np.all(np.diff(table.columns[i].numbers) == 1)]
    suspects = [i for i in suspects if i in others]
    # Sums of random numbers, one for each distinct cell, are equal only where the rows are.
    pool = np.frombuffer(random.Random(0).randbytes(8 * rows * len(table.columns)), np.int64)
    signs = [
        own[_codes(cells)] for own, cells in zip(pool.reshape(-1, rows), table.columns, strict=True)
    ]
    for group in others, features:
        total = np.sum([signs[i] for i in group], axis=0)
        for suspect in suspects if group else []:
            rest = total - signs[suspect] * (suspect in group)
            if len(np.unique(rest)) <= 0.75 * rows == 0.75 * len(np.unique(rest + signs[outcome])):
                name = table.names[suspect]
                raise Doubt(
                    "This looks like a table of counts: each kind of case has one row for each "
                    f"outcome, and column {listed([name])} holds whole numbers.",
                    Answer("count each row that many times", "counts", name),
                    wording.as_numbers(name, "take each row as one case"),
                )
