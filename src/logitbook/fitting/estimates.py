"""The numbers of a finished fit, and its predictions."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.columns import read_column
from logitbook.fitting.options import Options
from logitbook.fitting.reading import open_table
from logitbook.fitting.solving import Solution
from logitbook.fitting.spelling import tidy
from logitbook.fitting.table import Cells, Table
from logitbook.fitting.terms import Feature
from logitbook.fitting.wording import listed
from logitbook.inference import Z_95, aic, likelihood_ratio_test, p_value
from logitbook.logistic import sigmoid

SAMPLE_POINTS = 2000


def _exp(weights: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.exp(weights)


@dataclass(frozen=True, repr=False, eq=False)
class Estimates(Solution):
    """`terms`, `coef` and `se` start with the intercept, and are in the file's own units."""

    outcome: str
    positive: str  # the outcome's value that counts as 1
    negative: str
    features: list[Feature]
    counted_by: str | None  # the column of counts or of trials
    rows: int  # the rows used
    dropped: int  # the rows left out for missing values
    missing: dict[str, int]  # how many values each column lacks
    reading: list[str]  # a line on the file, and one on each column
    notes: list[str]
    sample: tuple[Array, Array]  # for the plot: some rows' first feature and label
    read_table: Callable[[], dict[str, Array]]

    @functools.cached_property
    def table(self) -> dict[str, Array]:
        """Every row of the file's columns, as they were read."""
        return self.read_table()

    @property
    def terms(self) -> list[str]:
        return ["intercept", *(term for feature in self.features for term in feature.terms)]

    @property
    def se(self) -> Array:
        return np.linalg.norm(self.cov_root, axis=1)

    @property
    def z(self) -> Array:
        return self.coef / self.se

    @property
    def p_values(self) -> Array:
        return p_value(self.z)

    @property
    def loglik(self) -> float:
        return -self.deviance / 2

    @property
    def aic(self) -> float:
        return aic(self.deviance, len(self.coef))

    @property
    def lr_p_value(self) -> float:
        """Of the likelihood-ratio test against the fit with only an intercept."""
        return likelihood_ratio_test(max(self.null_deviance - self.deviance, 0), len(self.coef) - 1)

    @property
    def baselines(self) -> dict[str, str]:
        return {feature.name: feature.labels[0] for feature in self.features if feature.labels}

    @property
    def coef_intervals(self) -> Array:
        """A row (low, high) for each weight: its 95% Wald interval."""
        return self.coef[:, None] + np.outer(self.se, [-Z_95, Z_95])

    @property
    def odds_ratios(self) -> Array:
        return _exp(self.coef)

    @property
    def intervals(self) -> Array:
        """A row (low, high) for each odds ratio: its 95% Wald interval."""
        return _exp(self.coef_intervals)

    @property
    def profile_intervals(self) -> Array | None:
        """The same from the profile likelihood, where the events are few."""
        return None if self.coef_profile_intervals is None else _exp(self.coef_profile_intervals)

    def predict(self, rows: Any, **reading: Any) -> Array:
        """The probability of `positive` for each new row; NaN where a value is missing.

        `rows` is a dict of columns or of one row, a list of dicts, a DataFrame, an array with
        the features in order, or a file's path (with the options for reading it, if needed).
        """
        names = [feature.name for feature in self.features]
        as_fitted: dict[str, Any] = {
            "kinds": {f.name: "categories" if f.labels else "numbers" for f in self.features},
            "gaps": {feature.name: feature.gap_words for feature in self.features},
        }
        options = Options(**as_fitted | reading)
        is_file = isinstance(rows, str | PathLike)
        table = open_table(rows, names, options) if is_file else _as_table(rows, names, options)
        z = np.full(len(table.rows), self.coef[0])
        weights, places = iter(self.coef[1:]), list(map(table.find, names))
        for feature, place in zip(self.features, places, strict=True):
            values = feature.values(read_column(table, place, places))
            for x in feature.encode(values):
                z += next(weights) * x
            z[np.isnan(values)] = np.nan
        return sigmoid(z)


def _as_table(rows: Any, names: list[str], options: Options) -> Table:
    if hasattr(rows, "columns") or (hasattr(rows, "iloc") and set(names) <= set(rows.index)):
        rows = dict(rows)  # a DataFrame, or one of its rows
    if not isinstance(rows, Mapping):
        array = np.array(_objects(rows), dtype=object)
        if array.size and all(isinstance(row, Mapping) for row in array.flat):
            keys = dict.fromkeys(name for row in array.flat for name in row)
            rows = {name: [row.get(name) for row in array.flat] for name in keys}
        else:
            if array.ndim < 2:
                array = array.reshape((-1, 1) if len(names) == 1 else (1, -1))
            if array.shape[1:] != (len(names),):
                raise ValueError(f"Each new row needs one value for each of {listed(names)}.")
            rows = dict(zip(names, array.T, strict=True))
    columns = [np.array(_objects(values), dtype=object) for values in rows.values()]
    lengths = {len(column) for column in columns if column.ndim} or {1}
    if len(lengths) > 1:
        raise ValueError("The new rows' columns must all have the same length.")
    length = lengths.pop()
    cells = [Cells.of(map(_plain, np.broadcast_to(column, length))) for column in columns]
    return Table(list(map(tidy, rows)), cells, np.arange(length) + 1, options)


def _objects(values: Any) -> Any:
    """A masked array gives None for what is masked."""
    return values.tolist() if hasattr(values, "tolist") else values


def _plain(value: Any) -> Any:
    value = _objects(value)
    return "" if value is None or str(value) in ("nan", "NaT") else value
