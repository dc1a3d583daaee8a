"""From a file to its table, its fit and its report. Each stage loads only when this is called."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from logitbook.core.validation import Array

if TYPE_CHECKING:
    from logitbook.fitting.report import Fit


def fit_file(
    path: str | PathLike[str],
    outcome: str,
    features: Sequence[str] | None = None,
    *,
    positive: object = None,
    baselines: Mapping[str, object] | None = None,
    counts: str | None = None,
    trials: str | None = None,
    kinds: Mapping[str, str] | None = None,
    gaps: Collection[object] | Mapping[str, Collection[object]] | None = None,
    header: int | None = None,
    skip: Collection[int] = (),
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> "Fit":
    """Fit an unpenalised logistic regression, with an intercept, to a CSV, TSV or xlsx file.

    outcome: the column to predict. It must hold two values.
    features: the columns to predict it from; by default, all the others.
    positive: the value of the outcome that counts as 1.
    baselines: for a column of categories, the one to compare the others with, as in
        {"species": "Gentoo"}. A column named here is read as categories, even if it holds numbers.
    counts: a column that says how many cases each row stands for.
    trials: a column of trials, of which the outcome then counts the successes.
    kinds: "numbers" or "categories" for a column, as in {"region": "categories"}.
    gaps: the words that mean a missing value: a list, or a list for each column named.
    header: the number of the row of names, or 0 for none. skip: the numbers of rows to leave out.
    sheet, decimal ("." or ","), encoding: for a file that leaves them in doubt.

    Raises ValueError, with the cause and a way forward, if the file has no sound fit.
    """
    from logitbook.fitting.model import fit_table
    from logitbook.fitting.options import Options
    from logitbook.fitting.reading import open_table
    from logitbook.fitting.report import Fit

    if isinstance(features, str):
        features = [features]
    baselines = baselines or {}
    options = Options(sheet, decimal, encoding, header, skip, kinds or {}, gaps, list(baselines))
    table = open_table(path, [outcome, *([] if features is None else features)], options)
    return Fit(**vars(fit_table(table, outcome, features, positive, baselines, counts, trials)))


def read_table(
    path: str | PathLike[str], columns: Sequence[str] | None = None, **reading: Any
) -> dict[str, Array]:
    """The file's columns by name: all of them, or those named.

    A column holds numbers, with NaN for a gap, or words, with "" for one. `reading` takes
    fit_file's kinds, gaps, header, skip, sheet, decimal and encoding.
    """
    from logitbook.fitting.columns import read_column
    from logitbook.fitting.options import Options
    from logitbook.fitting.overview import as_array
    from logitbook.fitting.reading import open_table

    wanted = [columns] if isinstance(columns, str) else [] if columns is None else list(columns)
    table = open_table(path, wanted, Options(**reading))
    places = {name: table.find(name) for name in wanted or filter(None, table.names)}
    return {name: as_array(read_column(table, i, places.values())) for name, i in places.items()}
