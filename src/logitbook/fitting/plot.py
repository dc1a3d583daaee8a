"""The picture of a fit."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes

from logitbook import style
from logitbook.fitting.estimates import Z_95, Estimates
from logitbook.logistic import sigmoid

CJK_FONTS = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic"]


def draw(fit: Estimates, ax: Axes | None) -> Axes:
    one_number = len(fit.features) == 1 and not fit.baselines
    installed = font_manager.get_font_names()
    fonts = [*plt.rcParams["font.family"], *(font for font in CJK_FONTS if font in installed)]
    with plt.rc_context({"font.family": fonts}):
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
    ax.fill_between(grid, *band, color=style.BLUE, alpha=0.2, lw=0, label="95% interval")
    ax.plot(grid, sigmoid(z), color=style.BLUE, label="fit")
    for label, marker in enumerate([style.CLASS_0, style.CLASS_1]):
        ax.scatter(x[t == label], t[t == label], alpha=0.6 if len(t) < 200 else 0.2, **marker)
    drawn = f" ({len(t):,} of {fit.n:,} rows drawn)" if len(t) < fit.n else ""
    ax.set_xlabel(_short(fit.features[0].name) + drawn)
    ax.set_ylabel(f"probability that\n{_short(fit.outcome)} is {_short(fit.positive)}")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)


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
    ax.hlines(rows, low, high, color=style.BLUE)
    ax.plot(fit.coef[1:] * scale, rows, "o", color=style.BLUE)
    ax.set_yticks(rows, labels)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    left, right = ax.get_xlim()
    if right - left > 2.5:
        ax.xaxis.set_major_locator(ticker.MaxNLocator(5, integer=True))
    else:
        wide = right - left > 0.7
        locator = ticker.LogLocator(subs=(1, 2, 5)) if wide else ticker.MaxNLocator(5)
        ratios = np.asarray(locator.tick_values(10**left, 10**right))
        ax.set_xticks(np.log10(ratios[(ratios >= 10**left) & (ratios <= 10**right)]))
    ax.xaxis.set_major_formatter(lambda x, _: f"{10**x:g}" if abs(x) < 4.5 else f"1e{x:.0f}")
    ax.set_xlabel("odds ratio, with 95% interval")
    ax.set_title(f"Odds that {_short(fit.outcome)} is {_short(fit.positive)}")


def _short(name: str) -> str:
    """The name cut to fit, with its dollar signs kept from starting a formula."""
    return (name if len(name) <= 28 else name[:27] + "…").replace("$", r"\$")
