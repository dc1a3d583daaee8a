"""The table as it was read: in words for the report, and as columns for the reader's own code."""

from collections.abc import Iterable, Mapping
from typing import NoReturn

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.columns import Column, read_column
from logitbook.fitting.table import Table
from logitbook.fitting.terms import categories
from logitbook.fitting.wording import counted, in_turn, listed

FEW = 12  # categories that are all listed, or whole numbers that could be codes
AS_AMOUNTS = "These are taken as amounts. If they are codes, make the kind categories."


def heading(table: Table) -> str:
    return f"{table.source}. It has {counted(len(table.rows), 'row')} of data."


def describe(column: Column) -> str:
    """Its kind, its range or its categories, and its gaps."""
    filled = ~np.isnan(column.values)
    values, remarks = column.values if filled.all() else column.values[filled], [*column.remarks]
    if not len(values):
        return "empty."
    labels, codes = column.labels or [], values
    if not labels and not np.any(values[:100] % 1) and len(np.unique(values[:100])) <= FEW:
        few = categories(column, values)
        if len(few[0]) <= min(FEW, len(values) / 2):
            labels, codes = few
            remarks += [AS_AMOUNTS] * (len(labels) > 2)
    if labels:
        rows = np.bincount(codes.astype(int), minlength=len(labels))
        shown = np.sort(np.argsort(-rows, kind="stable")[:FEW])
        names = [listed([labels[i]]) if column.labels else labels[i] for i in shown]
        parts = [f"{name} ({count:,})" for name, count in zip(names, rows[shown], strict=True)]
        holds = in_turn(parts + [f"{len(rows) - FEW:,} more"] * (len(rows) > FEW))
    else:
        low, high = (f"{x:.{15 if x % 1 == 0 else 6}g}" for x in (values.min(), values.max()))
        holds = f"from {low} to {high}"
    kind = "categories" if column.labels else "numbers" + f" in {column.unit}" * bool(column.unit)
    gaps = counted(np.sum(~filled), "gap") if len(values) < len(filled) else "no gaps"
    words = f" ({listed(column.gap_words)})" * bool(column.gap_words)
    return " ".join([f"{kind}, {holds}; {gaps}{words}.", *remarks])


def as_array(column: Column) -> Array:
    """Numbers with NaN for a gap, or words with "" for one."""
    if column.labels is None:
        return column.values.copy()
    return np.array([*column.labels, ""])[np.nan_to_num(column.values, nan=-1).astype(int)]


class Columns(dict[str, Array]):
    """A column that is in doubt is left out, and asking for it raises the question."""

    doubts: dict[str, ValueError]

    def __missing__(self, name: str) -> NoReturn:
        raise self.doubts.get(name) or KeyError(name)


def as_columns(table: Table, used: Iterable[int], read: Mapping[int, Column]) -> Columns:
    """`read` has those of the columns that are read already."""
    columns, used = Columns(), list(used)
    columns.doubts = {}
    for name in filter(None, table.names):
        try:
            place = table.find(name)
            columns[name] = as_array(read.get(place) or read_column(table, place, used))
        except ValueError as doubt:
            columns.doubts[name] = doubt
    return columns
