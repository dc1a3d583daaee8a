"""From a file to its table, its fit and its report. Each stage loads only when this is called."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logitbook.fitting.report import Fit


def fit_file(
    path: str | PathLike[str],
    outcome: str,
    features: Sequence[str] | None = None,
    *,
    positive: object = None,
    baselines: Mapping[str, object] | None = None,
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
    sheet, decimal ("." or ","), encoding: for a file that leaves them in doubt.

    Raises ValueError, with the cause and a way forward, if the file has no sound fit.
    """
    from logitbook.fitting.model import fit_table
    from logitbook.fitting.reading import read_table
    from logitbook.fitting.report import Fit

    if isinstance(features, str):
        features = [features]
    names = [outcome, *([] if features is None else features)]
    table = read_table(path, names, sheet=sheet, decimal=decimal, encoding=encoding)
    return Fit(**vars(fit_table(table, outcome, features, positive, baselines or {})))
