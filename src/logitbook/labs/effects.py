"""Chapter 13's lab: what a longer walk does to one household, on two scales."""

from functools import cache
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.labs.engine import Axis, Frame, Lab, Line, Mark, Panel, Slider, Toggle, factor, term
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.logistic import sigmoid
from logitbook.newton import newton_fit
from logitbook.style import BLUE, GREY, PURPLE

FURTHER = 100  # metres
WALKS = np.linspace(0, 300, 61)
DISTANCE = Axis("metres to a safe well", -8, 308, ticks=(0, 100, 200, 300))
YOURS = Line(colour=BLUE, width=2.5)
OTHERS = {0: Line(colour=GREY, width=1.2), 12: Line(colour=PURPLE, width=1.2, dashed=True)}
KEY = {"chosen": YOURS, "no school": OTHERS[0], "12 years": OTHERS[12]}
PANELS = [
    Panel(
        "probability",
        "As a probability",
        "The probability of switching against the distance, for the chosen household and for "
        "others with no education and with 12 years. Two marks lie 100 metres apart.",
        DISTANCE,
        Axis("probability of switching", 0, 1, ticks=(0, 0.5, 1)),
        key=KEY,
    ),
    Panel(
        "log-odds",
        "As log-odds",
        "The same households on the scale of log-odds, where each curve is a straight line.",
        DISTANCE,
        Axis("log-odds of switching", -4.2, 4.2, ticks=(-4, -2, 0, 2, 4)),
        key=KEY,
    ),
]


def features(metres: Array, level: Any, years: Any) -> Array:
    distance = metres / 100
    return np.column_stack(np.broadcast_arrays(distance, level, years, distance * years, 1.0))


@cache
def weights(arsenic: bool, education: bool, interaction: bool) -> Array:
    """A weight for each of `features`, which is 0 for a term that is left out."""
    wells, used = datasets.wells(), np.array([True, arsenic, education, interaction, True])
    phi = features(wells["distance"], wells["arsenic"], wells["education"])
    w = np.zeros(len(used))
    w[used] = newton_fit(phi[:, used], wells["switch"])
    return w


def frame(
    arsenic: bool, education: bool, interaction: bool, metres: float, level: float, years: int
) -> Frame:
    has_education = education or interaction
    w = weights(arsenic, has_education, interaction)
    walks = np.array([metres, metres + FURTHER])
    scores = features(walks, level, years) @ w
    households = [*OTHERS.items()] * has_education + [(years, YOURS)]
    lines = [(line, features(WALKS, level, each) @ w) for each, line in households]
    marks: dict[str, list[Mark]] = {
        "probability": [line.through(WALKS, sigmoid(z)) for line, z in lines],
        "log-odds": [line.through(WALKS, z) for line, z in lines],
    }
    before, after = sigmoid(scores)
    marks["probability"].append(MARKER(walks, [before, after]))
    marks["log-odds"].append(MARKER(walks, scores))

    slope = scores[1] - scores[0]
    way = "lowers" if after < before else "raises"
    note = (
        f"Here, {FURTHER} m more {way} the probability by {100 * abs(after - before):.1f} points. "
    )
    if interaction:
        note += "The odds ratio depends on the education."
    else:
        note += "This model gives every household the same odds ratio."
    beyond = np.sum(datasets.wells()["distance"] >= walks[1])
    if beyond < 100:
        note += f" Of the households in the data, just {beyond} had as far to go."
    rule = f"change in log-odds = {term(w[0])}"
    if interaction:
        rule += f" + {factor(w[3])} × *{years}* = {term(slope)}"

    idle = {}
    if not arsenic:
        idle["level"] = "Arsenic is not in the model."
    if not has_education:
        idle["years"] = "Education is not in the model."
    if interaction:
        idle["education"] = "The interaction brings education with it."
    readouts = {"before": before, "after": after, "risk": after / before, "odds": np.exp(slope)}
    return Frame(marks, readouts, note, rule=rule, idle=idle)


LAB = Lab(
    "effects",
    "what a model says",
    controls=[
        Slider("metres", "distance, m", 0, 200, 0),
        Slider("level", "arsenic level", 0.5, 6, 1.3),
        Slider("years", "school, years", 0, 17, 5, whole=True),
        Toggle("arsenic", "fit arsenic", True),
        Toggle("education", "fit education", True),
        Toggle("interaction", "fit distance × education"),
    ],
    panels=PANELS,
    frame=frame,
    readouts={
        "before": "probability",
        "after": f"{FURTHER} m further",
        "risk": "risk ratio",
        "odds": "odds ratio",
    },
    presets={
        "Distance alone": {"arsenic": False, "education": False, "interaction": False},
        "A very bad well": {"arsenic": True, "level": 6},
        "Interaction": {"interaction": True},
    },
)
