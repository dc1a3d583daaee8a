"""What follows from a file and the choices made in the box."""

import functools
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from logitbook.fitting import overview, terms
from logitbook.fitting.columns import Column, read_column
from logitbook.fitting.model import fit_table
from logitbook.fitting.options import Options
from logitbook.fitting.reading import open_table
from logitbook.fitting.report import Fit
from logitbook.fitting.table import Table

Choices = dict[str, Any]  # fit_file's options as the form holds them, and `ticked`


@dataclass
class Entry:
    """A column, and why it is not among the features unless it is ticked."""

    column: Column | None = None
    problem: ValueError | None = None
    description: str = ""


@dataclass
class Analysis:
    table: Table | None = None
    entries: dict[str, Entry] = field(default_factory=dict)
    features: list[str] = field(default_factory=list)
    fit: Fit | None = None
    problem: ValueError | None = None


def _row_numbers(text: str) -> list[int]:
    """From "2, 3, 10-12"."""
    if not re.fullmatch(r"(\s*\d{1,7}(\s*-\s*\d{1,7})?\b\s*,?)*+\s*", text):
        raise ValueError(f"{text!r} is not a row's number, or a list such as 2, 3, 10-12.")
    ranges = re.findall(r"(\d+)(?:\s*-\s*(\d+))?", text)
    return [row for first, last in ranges for row in range(int(first), int(last or first) + 1)]


def _options(choices: Choices) -> Options:
    header = _row_numbers(choices.get("header", ""))
    return Options(
        header=header[0] if header else None,
        skip=_row_numbers(choices.get("skip", "")),
        with_baselines=list(choices.get("baselines", {})),
        **{
            k: choices[k]
            for k in choices.keys() & {"sheet", "decimal", "encoding", "kinds", "gaps"}
        },
    )


def _entry(table: Table, name: str, choices: Choices) -> Entry:
    entry, is_outcome = Entry(), name == choices.get("outcome")
    unticked = {own for own, ticked in choices.get("ticked", {}).items() if not ticked}
    used = [i for i, own in enumerate(table.names) if own not in unticked]
    try:
        place = table.find(name)
        column = entry.column = read_column(
            table, place, used, is_outcome and "trials" not in choices
        )
        entry.description = overview.describe(column)
        if not np.nanmax(column.values, initial=-np.inf) > np.nanmin(column.values, initial=np.inf):
            raise ValueError("It has nothing that differs from row to row.")
        if terms.is_index(table, column):
            raise ValueError("It numbers the rows.")
        if not table.given(table.options.kinds, place):
            one_case_a_row = not choices.keys() & {"counts", "trials"}
            terms.refuse_identifiers(column, False, len(table.names) == 2, one_case_a_row)
    except ValueError as problem:
        entry.problem = problem
    return entry


class Memory:
    """The last file that was read and the last analysis, since most changes need neither again."""

    def __init__(self) -> None:
        self.kept: dict[str, tuple[object, Any]] = {}

    def get(self, what: str, key: object, make: Callable[[], Any]) -> Any:
        if self.kept.get(what, [None])[0] != key:
            self.kept.pop(what, None)  # first, to free its memory
            self.kept[what] = key, make()
        return self.kept[what][1]


_memory = Memory()


def analyse(
    file: Path, version: int, choices: Choices, told: Callable[[float], object]
) -> Analysis:
    key = file, version, json.dumps(choices, sort_keys=True)
    return _memory.get("analysis", key, functools.partial(_analyse, file, version, choices, told))


def _analyse(
    file: Path, version: int, choices: Choices, told: Callable[[float], object]
) -> Analysis:
    found = Analysis()
    try:
        options = _options(choices)
        key = file, version, repr(options)
        table = found.table = _memory.get("table", key, lambda: open_table(file, [], options, told))
        found.entries = {name: _entry(table, name, choices) for name in table.names if name}
        outcome, counts, trials = (choices.get(name) for name in ["outcome", "counts", "trials"])
        found.features = [
            name
            for name, entry in found.entries.items()
            if name not in (outcome, counts, trials)
            and choices.get("ticked", {}).get(name, not entry.problem)
        ]
        if outcome is not None:
            if not found.features:
                raise ValueError("Tick at least one feature.")
            baselines = {
                k: v for k, v in choices.get("baselines", {}).items() if k in found.features
            }
            positive = None if trials else choices.get("positive")
            fitted = fit_table(table, outcome, found.features, positive, baselines, counts, trials)
            found.fit = Fit(**vars(fitted))
    except (ValueError, OSError) as problem:
        found.problem = problem if isinstance(problem, ValueError) else ValueError(str(problem))
    return found
