"""The fit itself: check the terms, run chapter 11's Newton method, and say how sure it is."""

from dataclasses import dataclass

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting import diagnosis
from logitbook.fitting.limits import MAX_PROFILE_WORK, require_within
from logitbook.fitting.terms import Feature
from logitbook.fitting.wording import counted, listed
from logitbook.inference import deviance, profile_interval
from logitbook.logistic import sigmoid
from logitbook.newton import newton_fit, total_curvature

SAMPLE_ROWS = 2000
EVENTS_A_WEIGHT, EVENTS_A_CATEGORY = 10, 5  # fewer than these are few


@dataclass
class Cases:
    data: dict[Feature, Array]
    t: Array
    counts: Array | None
    classes: list[str]

    @property
    def totals(self) -> Array:
        """How many cases have each label."""
        return np.bincount(self.t.astype(int), self.counts)


@dataclass(frozen=True, repr=False, eq=False)
class Solution:
    coef: Array
    cov_root: Array  # R with covariance R R^T, which keeps its precision for values near 1e9
    coef_profile_intervals: Array | None  # only where the events are few
    deviance: float
    null_deviance: float  # of the fit with only an intercept
    n: int  # the cases used
    positives: int
    spreads: dict[str, float]  # for the plot: each column of numbers' standard deviation


def solve(cases: Cases, notes: list[str]) -> Solution:
    data, t, counts = cases.data, cases.t, cases.counts
    owners = [feature.name for feature in data for _ in feature.terms]
    require_within("terms", len(owners), "The model")
    require_within("cells", len(owners) * len(t), "The model, with a column for each category,")
    for feature, values in data.items():
        diagnosis.refuse_constant(feature, values)
    if len(t) <= len(owners) + 1:
        raise ValueError(
            f"With only {counted(len(t), 'complete row')} for {len(owners) + 1} weights, columns "
            f"{listed(dict.fromkeys(owners))} must be collinear or separate the classes. Use "
            "fewer features or more rows. If the rows count cases, give counts or trials."
        )
    phi, to_own_units = _standardised(data, owners, len(t))
    notes += diagnosis.check_collinear(phi, owners)
    for feature, values in data.items():
        diagnosis.refuse_separating(feature, values, t, cases.classes)
    try:
        w = newton_fit(phi, t, counts=counts)
    except ValueError:
        raise ValueError(diagnosis.explain_failure(phi, t, owners)) from None
    curvature, totals = total_curvature(phi, sigmoid(phi @ w), counts), cases.totals
    log_odds = np.log(totals[1:] / totals[0])
    return Solution(
        coef=to_own_units @ w,
        cov_root=to_own_units @ np.linalg.inv(np.linalg.cholesky(curvature)).T,
        coef_profile_intervals=_profiles(cases, phi, w, to_own_units, notes),
        deviance=deviance(w, phi, t, counts),
        null_deviance=deviance(log_odds, np.ones((2, 1)), np.arange(2), totals),
        n=int(totals.sum()),
        positives=int(totals[1]),
        spreads={feature.name: float(x.std()) for feature, x in data.items() if not feature.labels},
    )


def _few_events(cases: Cases, weights: int) -> str:
    """Why the usual intervals are rough, if they are."""
    totals = cases.totals
    if totals.min() < EVENTS_A_WEIGHT * weights:
        rarer = listed([cases.classes[totals.argmin()]])
        return f"Only {counted(totals.min(), 'case')} of {rarer} for {weights} weights"
    for feature, codes in cases.data.items():
        if feature.labels:
            cells = np.bincount(2 * codes + cases.t.astype(int), cases.counts)
            if cells.min() < EVENTS_A_CATEGORY:
                place, label = divmod(int(cells.argmin()), 2)
                return (
                    f"Only {counted(cells.min(), 'case')} of {listed([cases.classes[label]])} "
                    f"where {feature.name} is {listed([feature.labels[place]])}"
                )
    return ""


def _profiles(
    cases: Cases, phi: Array, w: Array, to_own_units: Array, notes: list[str]
) -> Array | None:
    if not (why := _few_events(cases, len(w))):
        return None

    def interval(recipe: Array) -> tuple[float, float]:
        """In weights of which one is `recipe @ w`, but for its scale."""
        j = int(np.abs(recipe).argmax())
        change = np.eye(len(w))
        change[j] = recipe / recipe[j]
        ends = profile_interval(change @ w, phi @ np.linalg.inv(change), cases.t, j, cases.counts)
        low, high = sorted(recipe[j] * end for end in ends)
        return low, high

    instead = "The fit is too large to add profile-likelihood intervals."
    if max(len(phi), 5000) * len(w) ** 2 <= MAX_PROFILE_WORK:
        try:
            intervals = np.array([interval(recipe) for recipe in to_own_units])
            notes.append(
                f"{why}, so profile-likelihood intervals stand beside Wald's. Both are rough, "
                "and so are the p-values."
            )
            return intervals
        except ValueError:
            instead = "Profile-likelihood intervals could not be found."
    notes.append(f"{why}, so the intervals and p-values are rough. {instead}")
    return None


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
