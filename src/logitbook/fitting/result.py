"""A finished fit: its numbers, its table and its predictions."""

import html
import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from logitbook.core.validation import Array
from logitbook.fitting.columns import read_column
from logitbook.fitting.reading import read_table
from logitbook.fitting.spelling import counted, listed, tidy
from logitbook.fitting.table import Table
from logitbook.fitting.terms import Feature
from logitbook.logistic import sigmoid

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Z_95 = 1.959963984540054
HEADINGS = ["term", "weight", "std. error", "odds ratio", "95% interval"]


@dataclass(frozen=True, repr=False, eq=False)
class Fit:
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

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The fitted curve for one column of numbers; otherwise, the odds ratios."""
        from logitbook.fitting.plot import draw

        return draw(self, ax)

    def _title(self) -> str:
        return (
            f"Outcome {self.outcome}: {listed([self.positive])} counts as 1 "
            f"({counted(self.positives, 'row')}), {listed([self.negative])} as 0 "
            f"({counted(self.n - self.positives, 'row')})."
        )

    def _rows(self) -> list[list[str]]:
        return [
            [term, f"{w:.6g}", f"{se:.5g}", _exp(w), f"{_exp(low)} to {_exp(high)}"]
            for term, w, se, (low, high) in zip(
                self.terms, self.coef, self.se, self.coef_intervals, strict=True
            )
        ]

    def _footnotes(self) -> list[str]:
        lines = [f"{counted(self.n, 'row')} used. Log-likelihood {self.loglik:.4f}."]
        if self.dropped:
            counts = ", ".join(f"{name} ({count:,})" for name, count in self.missing.items())
            lines.append(f"{counted(self.dropped, 'row')} left out for missing values: {counts}.")
        return [*lines, *self.notes]

    def __repr__(self) -> str:
        rows = [HEADINGS, *self._rows()]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(
                [term + " " * (widths[0] - _width(term)), *map(str.rjust, numbers, widths[1:])]
            )
            for term, *numbers in rows
        ]
        return "\n".join([self._title(), "", *lines, "", *self._footnotes()])

    def _repr_html_(self) -> str:
        def row(tag: str, term: str, *numbers: str) -> str:
            style = "text-align:right;white-space:nowrap"
            cells = "".join(f'<{tag} style="{style}">{number}</{tag}>' for number in numbers)
            return f'<tr><th style="text-align:left">{as_html(term)}</th>{cells}</tr>'

        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto" tabindex="0">'
            f'<p>{as_html(self._title())}</p><table class="dataframe" style="margin-left:0">'
            f"<thead>{row('th', *HEADINGS)}</thead>"
            f"<tbody>{''.join(row('td', *cells) for cells in self._rows())}</tbody></table>"
            f"<p>{'<br>'.join(map(as_html, self._footnotes()))}</p></div>"
        )


def as_html(text: str) -> str:
    # Jupyter typesets whatever lies between two dollar signs in the same element.
    return html.escape(text).replace("$", "<span>$</span>")


def _exp(w: float) -> str:
    """e^w, with enough digits to tell it from 1, and however large it is."""
    if abs(w) > 700:
        return f"e^{w:.5g}"
    zeros = -math.floor(math.log10(abs(w))) if 0 < abs(w) < 0.1 else 1
    return f"{math.exp(w):#.{min(3 + zeros, 16)}g}".rstrip(".")


def _width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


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
