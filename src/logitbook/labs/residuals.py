"""Chapter 15's lab: a shape for arsenic, where the fit misses, and how it does on held-out rows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.diagnostics import binned, linear_spline
from logitbook.features import with_bias
from logitbook.inference import Z_95, aic, deviance
from logitbook.labs.engine import (
    Area,
    Axis,
    Frame,
    Lab,
    Line,
    Mark,
    Panel,
    Points,
    Slider,
    count,
    ring,
    term,
)
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.logistic import sigmoid
from logitbook.newton import newton_fit
from logitbook.resampling import held_out_scores, point_losses
from logitbook.style import BLUE, GREY

NEAR_ZERO = 1e-9


def reshaped(arsenic: Array, power: float) -> Array:
    """(arsenic^power - 1) / power, which fits as the plain power does, and at 0 is the log."""
    logarithm = np.log(arsenic)
    return logarithm if abs(power) < NEAR_ZERO else np.expm1(power * logarithm) / power


def model_for(power: float, knots: int) -> tuple[Array, Array]:
    """(phi, t), with as many households between each two knots."""
    wells = datasets.wells()
    x = reshaped(wells["arsenic"], power)
    spline = linear_spline(x, np.quantile(x, np.arange(1, knots + 1) / (knots + 1)))
    columns = [wells["distance"] / 100, spline, wells["education"]]
    return with_bias(np.column_stack(columns)), wells["switch"]


@lru_cache(maxsize=32)
def held_out_loss(power: float, knots: int) -> float:
    phi, t = model_for(power, knots)
    return point_losses(held_out_scores(phi, t), t).mean()


def draw_losses(ax: Any) -> None:
    powers = np.linspace(-2, 2, 17)
    ax.plot(powers, [held_out_loss(power, 0) for power in powers], color=GREY, linewidth=1.5)


def draw_zero(ax: Any) -> None:
    ax.axhline(0, color=GREY, linewidth=1)


ARSENIC = Axis("arsenic", 0.45, 7, "log", (0.5, 1, 2, 4))
SHARES, MODEL = Points(size=5.5), Line(colour=BLUE)
PANELS = [
    Panel(
        "shares",
        "Said, and happened",
        "For each bin of arsenic, a dot at the share that switched, and a line through the "
        "model's mean probability.",
        ARSENIC,
        Axis("share that switched", 0.1, 1, ticks=(0.25, 0.5, 0.75, 1)),
        key={"happened": SHARES, "the model said": MODEL},
        left_margin=58,
    ),
    Panel(
        "residuals",
        "Binned residuals",
        "What happened minus what the model said, for each bin, over a band of 1.96 standard "
        "errors. The dots outside the band are ringed.",
        ARSENIC,
        Axis("happened − said", -0.36, 0.3, ticks=(-0.2, 0, 0.2)),
        draw_zero,
        key={"outside the band": ring()},
        left_margin=58,
    ),
    Panel(
        "loss",
        "Cross-validated loss",
        "The loss on held-out rows against the power, with no knots. The chosen model is marked.",
        Axis("power", -2.1, 2.1, ticks=range(-2, 3)),
        Axis("loss", 0.638, 0.658, ticks=(0.64, 0.645, 0.65, 0.655)),
        draw_losses,
        key={"with no knots": Line(colour=GREY, width=1.5)},
        left_margin=64,
    ),
]


def frame(power: float, knots: int, bins: int) -> Iterator[Frame]:
    phi, t = model_for(power, knots)
    w = newton_fit(phi, t)
    x, said, happened, error, _ = binned(datasets.wells()["arsenic"], sigmoid(phi @ w), t, bins)
    residual, reach = happened - said, Z_95 * error
    outside = np.abs(residual) > reach
    marks: dict[str, list[Mark]] = {
        "shares": [MODEL.through(x, said), Points(x, happened, size=SHARES.size)],
        "residuals": [
            Area(np.r_[x, x[::-1]], np.r_[reach, -reach[::-1]]),
            Points(x, residual, size=SHARES.size),
            ring(x[outside], residual[outside]),
        ],
    }
    yield Frame(marks | {"loss": []}, note="Working: cross-validating…", partial=True)

    loss, worst = held_out_loss(power, knots), np.argmax(np.abs(residual) / error)
    note = (
        f"Of the {len(x)} bins, {count(int(outside.sum()), 'is', 'are')} outside the band. "
        f"In the worst, the model is {100 * abs(residual[worst]):.1f} points too "
        f"{'high' if residual[worst] < 0 else 'low'}, which is "
        f"{abs(residual[worst]) / error[worst]:.1f} standard errors."
    )
    training = deviance(w, phi, t)
    readouts = {"training": training / (2 * len(t)), "loss": loss, "aic": aic(training, len(w))}
    shape = "log(arsenic)" if abs(power) < NEAR_ZERO else f"arsenic to the power *{term(power)}*"
    rule = f"features: distance, education, and {shape} with *{count(knots, 'knot')}*"
    yield Frame(marks | {"loss": [MARKER(power, loss)]}, readouts, note, rule=rule)


LAB = Lab(
    "residuals",
    "checking a shape",
    controls=[
        Slider("power", "power", -2, 2, 1),
        Slider("knots", "knots", 0, 20, 0, whole=True),
        Slider("bins", "bins", 5, 40, 10, whole=True),
    ],
    panels=PANELS,
    frame=frame,
    readouts={"training": "training loss", "loss": "cross-validated loss", "aic": "AIC"},
    presets={
        "Square root": {"power": 0.5, "knots": 0},
        "Logarithm": {"power": 0, "knots": 0},
        "Twenty knots": {"power": 1, "knots": 20},
    },
)
