"""Chooses the rows and the terms of a fit, and has it estimated."""

import functools
import random
from collections.abc import Mapping, Sequence

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting import counts as counting
from logitbook.fitting import overview, terms
from logitbook.fitting.columns import Column, read_column
from logitbook.fitting.estimates import SAMPLE_POINTS, Estimates
from logitbook.fitting.solving import Cases, solve
from logitbook.fitting.spelling import tidy
from logitbook.fitting.table import Table
from logitbook.fitting.terms import Feature
from logitbook.fitting.wording import listed


def fit_table(
    table: Table,
    outcome: str,
    features: Sequence[str] | None,
    positive: object,
    baselines: Mapping[str, object],
    counts: str | None,
    trials: str | None,
) -> Estimates:
    if trials is not None and (counts, positive) != (None, None):
        raise ValueError("With trials, the outcome counts successes: give no counts or positive.")
    notes, tally = list(table.notes), trials if counts is None else counts
    target, *tallies = (table.find(name) for name in [outcome, tally] if name is not None)
    if tallies == [target]:
        raise ValueError(f"{listed([outcome])} is the outcome, so it cannot count the cases too.")
    places = _feature_places(table, features, [target, *tallies])
    used = [target, *tallies, *places]
    read = {i: counting.read_counts(table, i, used) for i in [target] * bool(trials) + tallies}
    if trials is None:
        read = {target: read_column(table, target, used, outcome=True), **read}
        terms.refuse_many_classes(read[target], table)
    if tally is None:
        counting.refuse_unspoken_counts(table, target, places)
    columns = _feature_columns(table, places, used, features, notes)
    if not columns:
        raise ValueError(f"There is no feature to predict {listed([outcome])} from. Add a column.")
    baseline_at = {table.find(name): value for name, value in baselines.items()}
    if unused := [table.names[place] for place in baseline_at if place not in columns]:
        raise ValueError(f"baselines names {listed(unused)}, which is not among the features.")
    for place, column in columns.items():
        if place not in baseline_at and not table.given(table.options.kinds, place):
            chosen, alone = features is not None, len(columns) == 1
            terms.refuse_identifiers(column, chosen, alone, one_case_a_row=tally is None)
    read |= columns

    keep, missing = _complete_rows(list(read.values()))
    tallied = [read[place] for place in tallies]
    if trials is None:
        rows, weights = counting.cases(keep, *tallied)
        t, classes = _labels(read[target], rows, positive, missing)
    else:
        rows, weights, t = counting.trials(keep, read[target], tallied[0], table.rows)
        classes = ["failure", "success"]
    data: dict[Feature, Array] = {}
    for place, column in columns.items():
        values = column.values[rows]
        if column.labels is None:
            data[Feature(column.name, (), column.unit, tuple(column.gap_words))] = values
        else:
            feature, codes = terms.category_feature(column, values, baseline_at.get(place))
            data[feature] = codes
            notes.append(f"The baseline of {column.name} is {listed(feature.labels[:1])}.")

    solution = solve(Cases(data, t, weights, classes), notes)
    idle = [name for i, name in enumerate(table.names) if name and i not in read]
    return Estimates(
        **vars(solution),
        outcome=tidy(outcome),
        negative=classes[0],
        positive=classes[1],
        features=list(data),
        counted_by=tally,
        rows=int(keep.sum()),
        dropped=int(np.sum(~keep)),
        missing=missing,
        reading=[
            overview.heading(table),
            *(f"{column.name}: {overview.describe(column)}" for column in read.values()),
            *[f"Not used: {listed(idle, most=20)}."] * bool(idle),
        ],
        notes=notes,
        sample=_sample(next(iter(data.values())), t, weights),
        read_table=functools.partial(overview.as_columns, table, used, read),
    )


def _feature_places(table: Table, features: Sequence[str] | None, taken: list[int]) -> list[int]:
    others = [name for i, name in enumerate(table.names) if name and i not in taken]
    places: list[int] = []
    for name in others if features is None else features:
        place = table.find(name)
        if place in taken:
            role = "is the outcome" if place == taken[0] else "counts the cases"
            raise ValueError(f"{listed([name])} {role}, so it cannot be a feature too.")
        if place in places:
            raise ValueError(f"{listed([name])} is among the features twice. Name it once.")
        places.append(place)
    return places


def _feature_columns(
    table: Table, places: list[int], used: list[int], named: Sequence[str] | None, notes: list[str]
) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    for place, name in zip(
        places, [table.names[i] for i in places] if named is None else named, strict=True
    ):
        column = read_column(table, place, used)
        column.name = tidy(name)
        if named is None and np.isnan(column.values).all():
            notes.append(f"{name} is empty and was left out.")
        elif named is None and terms.is_index(table, column):
            notes.append("The unnamed first column numbers the rows and was left out.")
        else:
            columns[place] = column
    return columns


def _complete_rows(columns: list[Column]) -> tuple[Array, dict[str, int]]:
    """Which rows have every value, and how many values each column lacks."""
    gaps = {column.name: np.isnan(column.values) for column in columns}
    keep = ~np.any(list(gaps.values()), axis=0)
    missing = {name: int(rows.sum()) for name, rows in gaps.items() if rows.any()}
    if not keep.any():
        emptiest = sorted(missing, key=lambda name: -missing[name])
        raise ValueError(
            f"Every row has a missing value, in {listed(emptiest)} (the emptiest first). "
            "Fill them in, or choose other columns."
        )
    return keep, missing


def _labels(
    column: Column, rows: Array | slice, positive: object, missing: dict[str, int]
) -> tuple[Array, list[str]]:
    """The 0/1 labels, and the outcome's values that they stand for."""
    name, (labels, codes) = column.name, terms.categories(column, column.values[rows])
    if len(labels) < 2:
        after = f", once rows with no {listed(missing)} are left out" if missing else ""
        raise ValueError(
            f"The outcome {listed([name])} has only one class, {listed(labels)}{after}. "
            "A fit needs rows of both classes: add some, or choose other columns."
        )
    one = terms.usual_positive(labels) if positive is None else terms.choose(positive, labels, name)
    return (codes == one).astype(float), [labels[1 - one], labels[one]]


def _sample(x: Array, t: Array, counts: Array | None) -> tuple[Array, Array]:
    """Points for the plot: some of the rows or, for counts, the share of ones at each value."""
    if counts is not None:
        x, places = np.unique(x, return_inverse=True)
        t = np.bincount(places, counts * t) / np.bincount(places, counts)
    if len(x) <= SAMPLE_POINTS:
        return x, t
    shown = random.Random(0).sample(range(len(x)), SAMPLE_POINTS)
    return x[shown], t[shown]
