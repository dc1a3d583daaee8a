"""Chapter 16's lab: train in some hospitals, and test in another."""

import math
from functools import cache

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.heart import heart_features
from logitbook.labs.engine import (
    Axis,
    Choice,
    Frame,
    Lab,
    Line,
    Mark,
    Panel,
    Points,
    Slider,
    Text,
    Toggle,
    term,
)
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.roc_panel import DIAGONAL, roc_panel
from logitbook.logistic import sigmoid
from logitbook.measures import area_under_roc, confusion, precision_recall, roc
from logitbook.newton import newton_fit
from logitbook.style import BLUE

HOSPITALS = {
    "budapest": "Budapest",
    "long_beach": "Long Beach",
    "switzerland": "Switzerland",
    "cleveland": "Cleveland",
}
GROUPS, FEW = 5, 20


@cache
def patients() -> tuple[Array, Array, Array]:
    """(phi, t, hospital) for those with no gap in a feature."""
    table = datasets.heart()
    phi = heart_features(table)
    whole = ~np.isnan(phi).any(axis=1)
    return phi[whole], 1.0 * (table["disease"][whole] == "yes"), table["hospital"][whole]


@cache
def weights(trained_in: tuple[str, ...]) -> Array | None:
    phi, t, hospital = patients()
    rows = np.isin(hospital, trained_in)
    try:
        return newton_fit(phi[rows], t[rows])
    except ValueError:
        return None


PANELS = [
    roc_panel(
        "Does it rank them?",
        "The ROC curve in the hospital that is tested, with the chosen threshold marked.",
    ),
    Panel(
        "calibration",
        "Is it calibrated?",
        "The share who were ill against the mean probability, in five groups. Above each group "
        "are the number who were ill, and the number of patients.",
        Axis("probability that the model gave", -0.03, 1.03, ticks=(0, 0.5, 1)),
        Axis("share who were ill", -0.03, 1.18, ticks=(0, 0.5, 1)),
        DIAGONAL.draw,
        key={"calibrated (the counts are ill/all)": DIAGONAL},
    ),
]


def calibration(p: Array, t: Array) -> list[Mark]:
    group = np.minimum((p * GROUPS).astype(int), GROUPS - 1)
    members = {(k + 0.5) / GROUPS: group == k for k in np.unique(group)}
    said, happened = np.transpose([(p[rows].mean(), t[rows].mean()) for rows in members.values()])
    counts = [
        Text(middle, 1.11, f"{t[rows].sum():.0f}/{rows.sum()}", size=10)
        for middle, rows in members.items()
    ]
    return [Line(said, happened), Points(said, happened, BLUE), *counts]


def frame(tested: str, threshold: float, **ticked: bool) -> Frame:
    trained_in = tuple(HOSPITALS[name] for name in HOSPITALS if ticked[name] and name != tested)
    idle = {tested: "The hospital that is tested is kept out of the training."}
    if (w := weights(trained_in) if trained_in else None) is None:
        note = "Nothing is left to train on, so there is no best fit."
        if trained_in:
            note = "Some of these training patients can be separated, so there is no best fit."
        nothing = dict.fromkeys(LAB.readouts, math.nan)
        return Frame({"roc": [], "calibration": []}, nothing, note, idle=idle)

    phi, labels, hospital = patients()
    rows = hospital == HOSPITALS[tested]
    p, t = sigmoid(phi[rows] @ w), labels[rows]
    hits, false_alarms, misses, rejections = confusion(p, t, threshold)
    precision, recall = precision_recall(p, t, threshold)
    ill, healthy = hits + misses, false_alarms + rejections
    note = (
        f"It learned from {np.isin(hospital, trained_in).sum()} patients. "
        f"In {HOSPITALS[tested]} it flags {hits} of the {ill} who were ill, and {false_alarms} of "
        f"the {healthy} who were not. It expects {p.mean():.0%} to be ill, and {t.mean():.0%} were."
    )
    if min(ill, healthy) < FEW:
        note += f" With only {min(ill, healthy)} in one class, the AUC is rough."
    if not hits + false_alarms:
        note += " There is no precision."
    marks: dict[str, list[Mark]] = {
        "roc": [Line(*roc(p, t)), MARKER(false_alarms / healthy, recall)],
        "calibration": calibration(p, t),
    }
    readouts = {"auc": area_under_roc(p, t), "recall": recall, "precision": precision}
    rule = f"flag a patient where p ≥ *{term(threshold)}*"
    return Frame(marks, readouts, note, rule=rule, idle=idle)


def trained_in_only(*names: str) -> dict[str, bool]:
    return {name: name in names for name in HOSPITALS}


LAB = Lab(
    "hospitals",
    "a model on its travels",
    controls=[
        Slider("threshold", "threshold", 0, 1, 0.5),
        Choice("tested", "test in", HOSPITALS),
        *(
            Toggle(name, f"train in {title}", name == "cleveland")
            for name, title in HOSPITALS.items()
        ),
    ],
    panels=PANELS,
    frame=frame,
    readouts={"auc": "AUC", "recall": "recall", "precision": "precision"},
    presets={
        "To Switzerland": {"tested": "switzerland", **trained_in_only("cleveland")},
        "All the others": trained_in_only(*HOSPITALS),
        "Back to Cleveland": {"tested": "cleveland", **trained_in_only("budapest")},
    },
)
