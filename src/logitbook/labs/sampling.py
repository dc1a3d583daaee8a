"""Chapter 14's lab: many samples from one known truth, and what the fit makes of each."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from logitbook.core.validation import Array
from logitbook.features import with_bias
from logitbook.inference import Z_95
from logitbook.labs.engine import (
    Area,
    Axis,
    Frame,
    Lab,
    Line,
    Marks,
    Panel,
    Run,
    Segments,
    Slider,
    count,
    term,
)
from logitbook.logistic import sigmoid
from logitbook.newton import newton_fit, standard_errors
from logitbook.style import BLUE, GREY, INK, ORANGE

SAMPLES, CURVES = 200, 20
X = np.linspace(-3, 3, 31)
SLOPE = Axis("fitted slope", -1.5, 5, ticks=range(-1, 6))
EDGES = np.linspace(SLOPE.low, SLOPE.high, 53)
TRUTH, FITTED = Line(colour=INK, dashed=True), Line(colour=BLUE, width=0.7)
CATCHES, MISSES = Segments(colour=GREY, width=0.5), Segments(colour=ORANGE, width=2)
PANELS = [
    Panel(
        "curves",
        f"The first {CURVES} fits",
        "The curves that were fitted to the first samples, scattered around the true curve.",
        Axis("x", -3, 3, ticks=(-2, 0, 2)),
        Axis("probability", -0.03, 1.03, ticks=(0, 0.5, 1)),
        key={"the truth": TRUTH, "a fit": FITTED},
    ),
    Panel(
        "slopes",
        "All the slopes",
        "A histogram of the fitted slopes, with a dashed line at the true slope.",
        SLOPE,
        Axis("share of the tallest bar", 0, 1.05, ticks=(0, 0.5, 1)),
    ),
    Panel(
        "intervals",
        "Their 95% intervals",
        "Each sample's interval as an upright stroke. Those that miss the true slope are thick.",
        Axis("sample", -3, SAMPLES + 4, ticks=(1, 100, 200)),
        Axis("slope", SLOPE.low, SLOPE.high, ticks=SLOPE.ticks),
        key={"misses the truth": Line(colour=ORANGE)},
    ),
]


@lru_cache(maxsize=4)
def fits(n: int, slope: float, seed: int) -> Run:
    """A row (slope, bias, the slope's standard error) for each sample, or NaNs for no fit."""
    rng = np.random.RandomState(seed)

    def fit_a_sample(_: int) -> list[float]:
        phi = with_bias(rng.randn(n))
        t = 1.0 * (rng.rand(n) < sigmoid(slope * phi[:, 0]))
        try:
            w = newton_fit(phi, t)
            return [*w, standard_errors(w, phi)[0]]
        except ValueError:
            return [math.nan] * 3

    return Run.over(range(SAMPLES), fit_a_sample)


def excludes(rows: Array, value: float) -> Array:
    return np.abs(rows[:, 0] - value) > Z_95 * rows[:, 2]


def draw(rows: Array, slope: float) -> Marks:
    has_fit = ~np.isnan(rows[:, 0])
    rows, numbers = rows[has_fit], np.flatnonzero(has_fit) + 1
    curves = [FITTED.through(X, sigmoid(w * X + b)) for w, b, _ in rows[:CURVES]]
    heights = np.histogram(rows[:, 0], EDGES)[0]
    outline = np.pad(np.repeat(heights / heights.max(initial=1), 2), 1)
    ends = np.clip(rows[:, :1] + Z_95 * rows[:, 2:] * [-1, 1], SLOPE.low, SLOPE.high)
    across, missed = np.column_stack([numbers, numbers]), excludes(rows, slope)
    return {
        "curves": [*curves, TRUTH.through(X, sigmoid(slope * X))],
        "slopes": [
            Area(np.repeat(EDGES, 2), outline, alpha=0.6),
            TRUTH.through([slope, slope], [0, 1.05]),
        ],
        "intervals": [
            CATCHES.through(across[~missed], ends[~missed]),
            MISSES.through(across[missed], ends[missed]),
            TRUTH.through([-3, SAMPLES + 4], [slope, slope]),
        ],
    }


def frame(n: int, slope: float, seed: int) -> Iterator[Frame]:
    progress = "{done} of the {steps} samples are fitted"
    run = fits(n, slope, seed)
    rows = yield from run.in_parts(SAMPLES, lambda rows: draw(rows, slope), 6, progress)
    fitted = rows[~np.isnan(rows[:, 0])]
    missed = excludes(fitted, slope)
    note = f"The truth is outside {missed.sum()} of the {len(fitted)} intervals."
    if unfitted := SAMPLES - len(fitted):
        note += f" No best fit was found for {count(unfitted, 'sample')}, which the figures omit."
    if beyond := int(np.sum(~SLOPE.holds(fitted[:, 0]))):
        note += f" The axis is too short for {count(beyond, 'slope')}."
    readouts = {
        "spread": fitted[:, 0].std(),
        "error": np.median(fitted[:, 2]),
        "caught": 100 * np.mean(~missed),
        "significant": 100 * np.mean(excludes(fitted, 0)),
    }
    rule = f"the truth: p = σ(*{term(slope)}* × x),   for *{n}* random values of x"
    yield Frame(draw(rows, slope), readouts, note, rule=rule)


LAB = Lab(
    "sampling",
    "many samples from one truth",
    controls=[
        Slider("n", "sample size", 10, 1000, 50, log=True, whole=True),
        Slider("slope", "true slope", 0, 3, 1),
        Slider("seed", "seed", 0, 99, 0, whole=True),
    ],
    panels=PANELS,
    frame=frame,
    readouts={
        "spread": "spread of the slopes",
        "error": "median standard error",
        "caught": "catch the truth (%)",
        "significant": "p < 0.05 (%)",
    },
    presets={
        "Four times the data": {"n": 200},
        "No effect": {"slope": 0, "n": 50},
        "Tiny samples": {"n": 15, "slope": 2},
    },
)
