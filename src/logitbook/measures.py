"""Chapter 9: ways to judge the probabilities that a classifier gives."""

import numpy as np

from logitbook.core.validation import Array, BothLabels, Labels, Probabilities, Share


def confusion(p: Probabilities, t: Labels, threshold: Share = 0.5) -> tuple[int, int, int, int]:
    """True positives, false positives, false negatives and true negatives, at a threshold."""
    yes = p >= threshold
    hits, false_alarms = int(np.sum(yes & (t == 1))), int(np.sum(yes & (t == 0)))
    misses, rejections = int(np.sum(~yes & (t == 1))), int(np.sum(~yes & (t == 0)))
    return hits, false_alarms, misses, rejections


def precision_recall(p: Probabilities, t: Labels, threshold: Share = 0.5) -> tuple[float, float]:
    """The share of the alarms that are right, and of the positives that are caught."""
    hits, false_alarms, misses, _ = confusion(p, t, threshold)
    precision = hits / (hits + false_alarms) if hits + false_alarms else np.nan
    recall = hits / (hits + misses) if hits + misses else np.nan
    return precision, recall  # a share of nothing is NaN


def roc(p: Probabilities, t: BothLabels) -> tuple[Array, Array]:
    """The false-positive rate and the recall at every threshold, from the highest down."""
    thresholds = np.append(np.inf, np.unique(p)[::-1])

    def share_flagged(group: Array) -> Array:
        below = np.searchsorted(np.sort(group), thresholds)  # how many are below each threshold
        return 1 - below / len(group)

    return share_flagged(p[t == 0]), share_flagged(p[t == 1])


def area_under_roc(p: Probabilities, t: BothLabels) -> float:
    """The chance that a random positive gets a higher p than a random negative."""
    rate, recall = roc(p, t)
    return float(np.trapezoid(recall, rate))  # the area under the lines that join the points
