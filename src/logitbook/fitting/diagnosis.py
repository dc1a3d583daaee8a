"""Why a table has no best fit, in terms of its columns."""

from collections.abc import Iterator

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.spelling import counted, listed
from logitbook.fitting.terms import Feature

NO_MAXIMUM = "The likelihood has no maximum: the weights would grow for ever."
PENALTY = "collect more rows, or fit with a penalty (chapter 7)."
BLOCK = 4096
MAX_ROUNDS = 60


def refuse_constant(feature: Feature, values: Array) -> None:
    if values.min() == values.max():
        value = feature.labels[0] if feature.labels else values[0]
        raise ValueError(
            f"Column {listed([feature.name])} is constant: it is {listed([value])} in every row "
            "used, so its effect cannot be told from the intercept. Leave it out of the features."
        )


def refuse_separating(feature: Feature, values: Array, t: Array, classes: list[str]) -> None:
    """Refuse a column that separates the classes on its own."""
    name = listed([feature.name])
    if feature.labels:
        rows, ones = np.bincount(values), np.bincount(values, weights=t)
        pure = np.flatnonzero((ones == 0) | (ones == rows))
        if len(pure):
            cases = "; ".join(
                f"where it is {listed([feature.labels[i]])} ({counted(int(rows[i]), 'row')}), "
                f"the outcome is always {listed([classes[int(ones[i] > 0)]])}"
                for i in pure[:4]
            )
            kind = "Complete" if len(pure) == len(rows) else "Partial"
            raise ValueError(
                f"{kind} separation by column {name}: {cases}. {NO_MAXIMUM} Merge such a category "
                f"with another, leave out its rows or the column, {PENALTY}"
            )
        return
    groups = [values.compress(t == 0), values.compress(t == 1)]
    for low, high in (0, 1), (1, 0):
        top, bottom = groups[low].max(), groups[high].min()
        if top <= bottom:
            raise ValueError(
                f"{'Complete' if top < bottom else 'Partial'} separation by column {name}: it is "
                f"at most {top:.12g} where the outcome is {listed([classes[low]])}, and at least "
                f"{bottom:.12g} where it is {listed([classes[high]])}. {NO_MAXIMUM} "
                f"Leave the column out, {PENALTY}"
            )


def _unit_rows(phi: Array) -> Iterator[Array]:
    """Blocks of rows scaled to length 1, so that no outlier drowns the others."""
    for start in range(0, len(phi), BLOCK):
        rows = phi[start : start + BLOCK]
        yield rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]


def _columns_along(direction: Array, owners: list[str], share: float) -> list[str]:
    sizes = np.abs(direction[:-1])
    return list(dict.fromkeys(owners[i] for i in np.flatnonzero(sizes > share * sizes.max())))


def flattest(matrix: Array) -> tuple[float, Array]:
    """The least eigenvalue and its direction, once the matrix is scaled to a diagonal of ones."""
    scale = np.sqrt(np.diag(matrix))
    values, vectors = np.linalg.eigh(matrix / np.outer(scale, scale))
    return values[0], vectors[:, 0]


def check_collinear(phi: Array, owners: list[str]) -> list[str]:
    """Refuse collinear columns, and return a note on nearly collinear ones.

    `owners` names the file's column behind each column of phi but the last.
    """
    least, direction = flattest(np.sum([rows.T @ rows for rows in _unit_rows(phi)], axis=0))
    if least < 1e-11:
        raise ValueError(
            f"Columns {listed(_columns_along(direction, owners, 1e-5), most=20)} are collinear: "
            "one can be worked out from the rest, so their effects cannot be told apart. "
            "Leave one of them out of the features."
        )
    if least < 1e-4:
        names = listed(_columns_along(direction, owners, 0.05))
        return [f"Columns {names} are nearly collinear, so their separate effects are uncertain."]
    return []


def explain_failure(phi: Array, t: Array, owners: list[str]) -> str:
    """Why Newton's method did not settle."""
    signed = np.concatenate(list(_unit_rows(phi)))
    signed *= (2 * t - 1)[:, None]
    direction = _separating_direction(signed, owners, owners)
    if direction is None:
        return (
            f"The fit did not converge with columns {listed(dict.fromkeys(owners))}, so there are "
            "no numbers to trust. They come very close to separating the classes, or hold extreme "
            f"values. Check for slips, try fewer features, {PENALTY}"
        )
    needed = _columns_along(direction, owners, 1e-9)
    for name in list(needed) if len(needed) <= 20 else []:
        fewer = [other for other in needed if other != name]
        if fewer and _separating_direction(signed, owners, fewer) is not None:
            needed = fewer
    return (
        f"Separation by columns {listed(needed, most=20)}: a combination of them predicts the "
        f"outcome without error, in all the rows or in part of them. {NO_MAXIMUM} "
        f"Leave one of these columns out, {PENALTY}"
    )


def _separating_direction(signed: Array, owners: list[str], allowed: list[str]) -> Array | None:
    """Small weights that put no row on its wrong side and some on their right side, if any exist.

    This is a linear program with a constraint for each row. Few of those matter, so it starts
    with a sample of them and adds the ones that its answer breaks.
    """
    from scipy.optimize import linprog

    def both_signs(rows: Array) -> Array:
        return np.hstack([rows, -rows])

    total = signed.sum(axis=0, keepdims=True)
    bounds = [(0, None if owner in allowed else 0) for owner in owners] + [(0, None)]
    rows = signed[:: len(signed) // 500 + 1]
    for _ in range(MAX_ROUNDS):
        answer = linprog(
            np.ones(2 * len(bounds)),
            A_ub=both_signs(-rows),
            b_ub=np.zeros(len(rows)),
            A_eq=both_signs(total / np.abs(total).max()),
            b_eq=[1],
            bounds=bounds * 2,
            options={"time_limit": 10},
        )
        if not answer.success:
            break
        direction = np.subtract(*np.split(answer.x, 2))
        margins = signed @ direction
        wrong = np.flatnonzero(margins < -2e-7)
        if not len(wrong):
            return direction
        rows = np.vstack([rows, signed[wrong[np.argsort(margins[wrong])[:200]]]])
    return None
