"""Why a table has no best fit, in terms of its columns."""

from collections.abc import Iterator

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.terms import Feature
from logitbook.fitting.wording import counted, listed

NO_MAXIMUM = "The likelihood has no maximum: the weights would grow for ever."
PENALTY = "collect more rows, or fit with a penalty (chapter 7)."
BLOCK = 4096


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
    """Weights that put no row on its wrong side and some on their right side, if any exist.

    There are none just when positive multiples of the signed rows add up to zero. Otherwise the
    shortest such sum is those weights. Lawson and Hanson's non-negative least squares finds it.
    """
    kept = np.array([*(owner in allowed for owner in owners), True])
    rows = signed[:, kept]
    total = direction = rows.sum(axis=0)
    chosen, multiples = np.zeros(0, int), np.zeros(0)
    for _ in range(30 * len(kept)):
        size = np.linalg.norm(direction)
        if size < 1e-9 * (1 + multiples.sum()) + 1e-13 * len(rows):
            break
        margins = rows @ direction / size
        if margins.min() > -2e-7:
            return np.eye(len(kept))[:, kept] @ direction
        chosen, multiples = np.append(chosen, margins.argmin()), np.append(multiples, 0)
        while (best := np.linalg.lstsq(rows[chosen].T, -total)[0]).min(initial=0) < 0:
            # Go towards the best multiples until the first reaches zero, and drop that row.
            room = np.where(best < 0, multiples / np.maximum(multiples - best, 1e-300), np.inf)
            multiples = np.delete(multiples + room.min() * (best - multiples), room.argmin())
            chosen = np.delete(chosen, room.argmin())
        multiples, direction = best, total + best @ rows[chosen]
    return None
