"""The fit itself: choose the rows and terms, check them, and run chapter 11's Newton method."""

from collections.abc import Mapping, Sequence

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting import diagnosis, terms
from logitbook.fitting.columns import Categories, Column, read_column
from logitbook.fitting.estimates import Estimates
from logitbook.fitting.limits import require_within
from logitbook.fitting.spelling import counted, listed, tidy
from logitbook.fitting.table import Table
from logitbook.fitting.terms import Feature
from logitbook.logistic import cross_entropy
from logitbook.newton import hessian, newton_fit

SAMPLE_ROWS = 2000


def fit_table(
    table: Table,
    outcome: str,
    features: Sequence[str] | None,
    positive: object,
    baselines: Mapping[str, object],
) -> Estimates:
    notes = list(table.notes)
    target = read_column(table, table.find(outcome), tidy(outcome))
    all_classes = terms.outcome_classes(target)
    columns = _feature_columns(table, outcome, features, notes)
    baseline_at = {table.find(name): value for name, value in baselines.items()}
    if unused := [table.names[place] for place in baseline_at if place not in columns]:
        raise ValueError(f"baselines names {listed(unused)}, which is not among the features.")
    for place, column in columns.items():
        if place not in baseline_at:
            terms.refuse_identifiers(column, chosen=features is not None, alone=len(columns) == 1)

    keep, missing = _complete_rows([target, *columns.values()])
    t, classes = _labels(target.name, all_classes.within(keep), positive, missing)
    data: dict[Feature, Array] = {}
    for place, column in columns.items():
        if place not in baseline_at and column.is_numeric():
            numbers = column.as_numbers()
            data[Feature(column.name, unit=column.unit)] = numbers[keep] if missing else numbers
            notes += [f"{column.name} is in {column.unit}."] * bool(column.unit)
        else:
            categories = column.as_categories().within(keep)
            feature, codes = terms.category_feature(column.name, categories, baseline_at.get(place))
            data[feature] = codes
            notes.append(f"The baseline of {column.name} is {listed(feature.labels[:1])}.")
            notes += [
                f"In {column.name}, {listed(spellings)} were read as one category."
                for spellings in categories.spellings
                if len(spellings) > 1
            ]

    coef, cov_root, loglik, spreads = _estimate(data, t, classes, notes)
    shown = np.random.default_rng(0).choice(len(t), min(len(t), SAMPLE_ROWS), replace=False)
    return Estimates(
        outcome=target.name,
        negative=classes[0],
        positive=classes[1],
        features=list(data),
        coef=coef,
        cov_root=cov_root,
        loglik=loglik,
        n=len(t),
        positives=int(t.sum()),
        dropped=int(np.sum(~keep)),
        missing=missing,
        notes=notes,
        spreads=spreads,
        sample=(next(iter(data.values()))[shown], t[shown]),
    )


def _feature_columns(
    table: Table, outcome: str, features: Sequence[str] | None, notes: list[str]
) -> dict[int, Column]:
    """The features' columns, by their positions in the table."""
    outcome_place = table.find(outcome)
    others = [name for i, name in enumerate(table.names) if name and i != outcome_place]
    columns: dict[int, Column] = {}
    for name in others if features is None else features:
        place = table.find(name)
        if place == outcome_place:
            raise ValueError(f"{listed([name])} is the outcome, so it cannot be a feature too.")
        if place in columns:
            raise ValueError(f"{listed([name])} is among the features twice. Name it once.")
        column = read_column(table, place, tidy(name))
        if features is None and column.gaps.all():
            notes.append(f"{column.name} is empty and was left out.")
        elif features is None and name == "column 1" and terms.is_counter(column):
            notes.append("The unnamed first column numbers the rows and was left out.")
        else:
            columns[place] = column
    if not columns:
        raise ValueError(f"There is no feature to predict {listed([outcome])} from. Add a column.")
    return columns


def _complete_rows(columns: list[Column]) -> tuple[Array, dict[str, int]]:
    """Which rows have every value, and how many values each column lacks."""
    gaps = {column.name: column.missing for column in columns}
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
    name: str, classes: Categories, positive: object, missing: dict[str, int]
) -> tuple[Array, list[str]]:
    """The 0/1 labels, and the outcome's values that they stand for."""
    labels = classes.labels
    if len(labels) < 2:
        after = f", once rows with no {listed(missing)} are left out" if missing else ""
        raise ValueError(
            f"The outcome {listed([name])} has only one class, {listed(labels)}{after}. "
            "A fit needs rows of both classes: add some, or choose other columns."
        )
    one = terms.usual_positive(labels) if positive is None else terms.choose(positive, labels, name)
    return (classes.codes == one).astype(float), [labels[1 - one], labels[one]]


def _estimate(
    data: dict[Feature, Array], t: Array, classes: list[str], notes: list[str]
) -> tuple[Array, Array, float, dict[str, float]]:
    """The `coef`, `cov_root`, `loglik` and `spreads` of the fit."""
    owners = [feature.name for feature in data for _ in feature.terms]
    require_within("terms", len(owners), "The model")
    require_within("cells", len(owners) * len(t), "The model, with a column for each category,")
    for feature, values in data.items():
        diagnosis.refuse_constant(feature, values)
    if len(t) <= len(owners) + 1:
        raise ValueError(
            f"With only {counted(len(t), 'complete row')} for {len(owners) + 1} weights, columns "
            f"{listed(dict.fromkeys(owners))} must be collinear or separate the classes. "
            "Use fewer features, or more rows."
        )
    phi, to_own_units = _standardised(data, owners, len(t))
    notes += diagnosis.check_collinear(phi, owners)
    for feature, values in data.items():
        diagnosis.refuse_separating(feature, values, t, classes)
    try:
        w = newton_fit(phi, t)
    except ValueError:
        raise ValueError(diagnosis.explain_failure(phi, t, owners)) from None
    spreads = {feature.name: float(x.std()) for feature, x in data.items() if not feature.labels}
    cov_root = to_own_units @ np.linalg.inv(np.linalg.cholesky(len(t) * hessian(w, phi))).T
    return to_own_units @ w, cov_root, float(-len(t) * cross_entropy(w, phi, t)), spreads


def _standardised(data: dict[Feature, Array], owners: list[str], n: int) -> tuple[Array, Array]:
    """Features of ordinary size, and the matrix that turns their weights into the file's units.

    Medians set the centre and the scale: a mean would let one outlier squash the other rows.
    """
    phi = np.ones((n, len(owners) + 1), order="F")
    to_own_units = np.zeros((phi.shape[1], phi.shape[1]))
    to_own_units[0, -1] = 1
    encoded = (x for feature, values in data.items() for x in feature.encode(values))
    for j, x in enumerate(encoded):
        phi[:, j] = x
        column = phi[:, j]
        if not 1e-100 < np.abs(column).max() < 1e100:
            raise ValueError(f"Column {listed([owners[j]])} is of extreme size. Change its units.")
        centre = _rough_median(column)
        column -= centre
        scale = _rough_median(np.abs(column[column != 0]))
        column /= scale
        to_own_units[[0, j + 1], j] = -centre / scale, 1 / scale
    return phi, to_own_units


def _rough_median(x: Array) -> float:
    sample = np.sort(x[:: len(x) // SAMPLE_ROWS + 1])
    return sample[len(sample) // 2]
