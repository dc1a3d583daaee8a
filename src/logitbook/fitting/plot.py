"""The picture of a fit, in as much of pyplot as the website has."""

import contextlib
import math
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt
import numpy as np

from logitbook import style
from logitbook.fitting.estimates import SAMPLE_POINTS, Estimates
from logitbook.inference import Z_95
from logitbook.logistic import sigmoid

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CJK_FONTS = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic"]


def _fonts() -> dict[Any, Any]:
    with contextlib.suppress(ImportError):  # on the website, the browser finds the fonts
        from matplotlib import font_manager

        installed = [font for font in CJK_FONTS if font in font_manager.get_font_names()]
        return {"font.family": [*plt.rcParams["font.family"], *installed]}
    return {}


def draw(fit: Estimates, ax: Axes | None) -> Axes:
    one_number = len(fit.features) == 1 and not fit.baselines
    with plt.rc_context(_fonts()):
        if ax is None:
            height = 3.6 if one_number else 1.5 + 0.3 * len(fit.terms)
            _, ax = plt.subplots(figsize=(6.4, height), layout="constrained")
        (_curve if one_number else _odds_ratios)(fit, ax)
    return ax


def _curve(fit: Estimates, ax: Axes) -> None:
    x, t = fit.sample
    grid = np.linspace(x.min(), x.max(), 200)
    z = fit.coef[0] + fit.coef[1] * grid
    margin = Z_95 * np.linalg.norm(fit.cov_root[0] + np.outer(grid, fit.cov_root[1]), axis=1)
    band = sigmoid(z - margin), sigmoid(z + margin)
    ax.fill_between(grid, *band, color=style.BLUE, alpha=0.2, label="95% Wald interval")
    ax.plot(grid, sigmoid(z), color=style.BLUE, label="fit")
    if fit.counted_by:
        ax.scatter(x, t, color=style.INK, label="share in the table")
    for label, marker in [] if fit.counted_by else enumerate([style.CLASS_0, style.CLASS_1]):
        ax.scatter(x[t == label], t[t == label], alpha=0.6 if len(t) < 200 else 0.2, **marker)
    drawn = f" (a sample of {len(t):,} points drawn)" * (len(t) == SAMPLE_POINTS < fit.rows)
    ax.set_xlabel(_short(fit.features[0].name) + drawn)
    ax.set_ylabel(f"probability that\n{_short(fit.outcome)} is {_short(fit.positive)}")
    ax.set_ylim(-0.05, 1.2)  # with room for the legend
    ax.set_yticks([0, 0.25, 0.5, 0.75, 1])
    ax.legend(loc="upper center", ncols=3, frameon=False)


def _odds_ratios(fit: Estimates, ax: Axes) -> None:
    """Per gram and per kilogram cannot share an axis, so each column moves by a typical amount."""
    steps, labels = [], []
    for feature in fit.features:
        name = _short(feature.name)
        if feature.labels:
            baseline, *others = map(_short, feature.labels)
            labels += [f"{name}: {label} vs {baseline}" for label in others]
            steps += [1.0] * len(others)
        else:
            spread = fit.spreads[feature.name]
            steps.append(1.0 if 0.2 < spread < 2 else float(f"{spread:.1g}"))
            labels.append(f"{name}: +{steps[-1]:g}")
    # Drawn as powers of ten, since the ratios themselves can overflow.
    scale = np.array(steps) / np.log(10)
    low, high = fit.coef_intervals[1:].T * scale
    rows = np.arange(len(labels))
    ax.axvline(0, color=style.GREY, lw=1, ls="--")
    ax.hlines(rows, low, high, colors=style.BLUE)
    ax.plot(fit.coef[1:] * scale, rows, "o", color=style.BLUE)
    ax.set_yticks(rows, labels)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    left, right = min(low.min(), 0), max(high.max(), 0)
    left, right = left - (right - left) / 20, right + (right - left) / 20
    ticks = [x for x in _round_powers(left, right) if left <= x <= right]
    ax.set_xticks(ticks, [f"{10**x:g}" if abs(x) < 4.5 else f"1e{x:.0f}" for x in ticks])
    ax.set_xlim(left, right)
    ax.set_xlabel("odds ratio, with 95% Wald interval")
    ax.set_title(f"Odds that {_short(fit.outcome)} is {_short(fit.positive)}")


def _round_powers(left: float, right: float) -> list[float]:
    """Powers of ten that give round ratios, a few of them between `left` and `right`."""
    if right - left > 2.5:
        return [math.ceil((right - left) / 6) * k for k in range(-7, 8)]
    if right - left > 0.7:
        return [k + math.log10(digit) for k in range(-3, 3) for digit in (1, 2, 5)]
    span = 10**right - 10**left
    steps = (digit * 10 ** math.floor(math.log10(span / 6)) for digit in (1, 2, 5, 10))
    step = next(step for step in steps if span / step <= 6)
    return [math.log10(1 + k * step) for k in range(-7, 8) if 1 + k * step > 1e-9]


def _short(name: str) -> str:
    """The name cut to fit, with its dollar signs kept from starting a formula."""
    return (name if len(name) <= 28 else name[:27] + "…").replace("$", r"\$")
