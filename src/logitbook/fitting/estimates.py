"""The numbers of a finished fit, and its predictions."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from logitbook.core.validation import Array
from logitbook.fitting.columns import read_column
from logitbook.fitting.reading import read_table
from logitbook.fitting.spelling import listed, tidy
from logitbook.fitting.table import Table
from logitbook.fitting.terms import Feature
from logitbook.logistic import sigmoid

Z_95 = 1.959963984540054


@dataclass(frozen=True, repr=False, eq=False)
class Estimates:
    """`terms`, `coef` and `se` start with the intercept, and are in the file's own units."""

    outcome: str
    positive: str  # the outcome's value that counts as 1
    negative: str
    features: list[Feature]
    coef: Array
    cov_root: Array  # R with covariance R R^T, which keeps its precision for values near 1e9
    loglik: float
    n: int  # the rows used
    positives: int
    dropped: int  # the rows left out for missing values
    missing: dict[str, int]  # how many values each column lacks
    notes: list[str]
    spreads: dict[str, float]  # for the plot: each column of numbers' standard deviation
    sample: tuple[Array, Array]  # for the plot: some rows' first feature and label

    @property
    def terms(self) -> list[str]:
        return ["intercept", *(term for feature in self.features for term in feature.terms)]

    @property
    def se(self) -> Array:
        return np.linalg.norm(self.cov_root, axis=1)

    @property
    def baselines(self) -> dict[str, str]:
        return {feature.name: feature.labels[0] for feature in self.features if feature.labels}

    @property
    def coef_intervals(self) -> Array:
        """A row (low, high) for each weight: its 95% Wald interval."""
        return self.coef[:, None] + np.outer(self.se, [-Z_95, Z_95])

    @property
    def odds_ratios(self) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(self.coef)

    @property
    def intervals(self) -> Array:
        """A row (low, high) for each odds ratio: its 95% interval."""
        with np.errstate(over="ignore"):
            return np.exp(self.coef_intervals)

    def predict(self, rows: Any, **reading: Any) -> Array:
        """The probability of `positive` for each new row; NaN where a value is missing.

        `rows` is a dict of columns or of one row, a list of dicts, a DataFrame, an array with
        the features in order, or a file's path (with `sheet`, `decimal` or `encoding` if needed).
        """
        names = [feature.name for feature in self.features]
        is_file = isinstance(rows, str | PathLike)
        table = read_table(rows, names, **reading) if is_file else _as_table(rows, names)
        z = np.full(len(table.cells), self.coef[0])
        weights = iter(self.coef[1:])
        for feature in self.features:
            values = feature.values(read_column(table, table.find(feature.name), feature.name))
            for x in feature.encode(values):
                z += next(weights) * x
            z[np.isnan(values)] = np.nan
        return sigmoid(z)


def _as_table(rows: Any, names: list[str]) -> Table:
    if isinstance(rows, pd.Series) and set(names) <= set(rows.index):
        rows = dict(rows)
    if isinstance(rows, Mapping):
        cells = pd.DataFrame(rows if any(np.ndim(value) for value in rows.values()) else [rows])
    elif isinstance(rows, pd.DataFrame) or all(
        isinstance(row, Mapping) for row in np.ravel(np.array(rows, object))
    ):
        cells = pd.DataFrame(rows)
    else:
        array = np.array(rows, dtype=object)
        if array.ndim < 2:
            array = array.reshape((-1, 1) if len(names) == 1 else (1, -1))
        if array.shape[1:] != (len(names),):
            raise ValueError(f"Each new row needs one value for each of {listed(names)}.")
        cells = pd.DataFrame(array, columns=names).infer_objects()
    header = [tidy(name) for name in cells.columns]
    cells = cells.set_axis(range(len(header)), axis="columns").set_axis(range(1, len(cells) + 1))
    return Table(header, cells)
