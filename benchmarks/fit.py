"""Newton's method and fit_file, beside statsmodels and scikit-learn"""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

import logitbook
from benchmarks.shared import table
from logitbook import datasets
from logitbook.core.validation import Array

ACCURACY = 1e-6  # every weight, in standard errors, from a fit that can get no closer
COLUMNS = 20
Contenders = dict[str, Callable[[], Array]]


def made_up(rows: int, decimals: int | None = None) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = rng.standard_normal((rows, COLUMNS))
    x = x if decimals is None else x.round(decimals)
    z = x @ np.linspace(-1, 1, COLUMNS) - 0.5
    return x, (rng.random(rows) < logitbook.sigmoid(z)).astype(float)


def with_statsmodels(phi: Array, t: Array, tol: float) -> Array:
    with np.errstate(all="ignore"):
        return sm.Logit(t, phi).fit(disp=False, tol=tol).params


def with_scikit_learn(x: Array, t: Array, tol: float) -> Array:
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=tol).fit(x, t)
    return np.append(model.coef_, model.intercept_)


def with_pandas(file: Path, tol: float) -> Array:
    frame = pd.read_csv(file)
    t = frame.pop("outcome")
    return with_statsmodels(frame.assign(constant=1.0), t, tol).to_numpy()


def medians(contenders: Contenders, repeats: int) -> dict[str, float]:
    """Median seconds. The contenders take turns, so a busy moment slows them all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, run in contenders.items():
            time.sleep(0.15)  # the last contender's BLAS threads spin for a while after it ends
            start = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def peak_bytes(run: Callable[[], Array]) -> int:
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(name: str, x: Array, t: Array, file: Path, repeats: int) -> tuple[list[str], ...]:
    """A row for each of the three tables."""
    phi = np.column_stack([x, np.ones(len(t))])
    pd.DataFrame(x).add_prefix("x").assign(outcome=t.astype(int)).to_csv(file, index=False)
    best = with_statsmodels(phi, t, tol=1e-12)
    allowed = ACCURACY * logitbook.standard_errors(best, phi)

    def accurate(run: Callable[[], Array]) -> bool:
        return bool(np.all(np.abs(run() - best) <= allowed))

    def loosest(fit: Callable[[float], Array]) -> float:
        """The peer's quickest setting that is accurate enough."""
        return next(tol for tol in 10.0 ** -np.arange(2, 15, 2) if accurate(partial(fit, tol)))

    peer, other = partial(with_statsmodels, phi, t), partial(with_scikit_learn, x, t)
    tol = loosest(peer)
    contenders: Contenders = {
        "newton": partial(logitbook.newton_fit, phi, t),
        "statsmodels": partial(peer, tol),
        "scikit-learn": partial(other, loosest(other)),
        "file": lambda: np.roll(logitbook.fit_file(file, "outcome").coef, -1),
        "pandas": partial(with_pandas, file, tol),
    }
    if wrong := [who for who in ("newton", "file", "pandas") if not accurate(contenders[who])]:
        raise SystemExit(f"On {name}, these missed the accuracy asked for: {wrong}")
    seconds = medians(contenders, repeats)

    def against(ours: str, *peers: str) -> list[str]:
        times = [f"{1000 * seconds[who]:,.1f}" for who in (ours, *peers)]
        return [name, *times, *(f"{seconds[who] / seconds[ours]:.2f}" for who in peers)]

    costs = [name]
    for who in "newton", "file":
        costs += [
            f"{1e6 * seconds[who] / len(t):.2f}",
            f"{peak_bytes(contenders[who]) / phi.nbytes:.2f}",
        ]
    return against("newton", "statsmodels", "scikit-learn"), against("file", "pandas"), costs


HEADINGS = [
    ["Data", "newton_fit, ms", "statsmodels, ms", "scikit-learn, ms",
     "statsmodels ÷ ours", "scikit-learn ÷ ours"],
    ["Data", "fit_file, ms", "pandas with statsmodels, ms", "theirs ÷ ours"],
    ["Data", "newton_fit, µs a row", "its peak ÷ array", "fit_file, µs a row", "its peak ÷ array"],
]  # fmt: skip


def main() -> None:
    temperature, damage = datasets.challenger()
    cases = {"Challenger": (temperature[:, None], damage), "Spambase": datasets.spambase()[:2]}
    for rows in 1_000, 100_000, 1_000_000:
        cases[f"{rows:,} × {COLUMNS}, 4 decimals"] = made_up(rows, decimals=4)
        cases[f"{rows:,} × {COLUMNS}, 17 digits"] = made_up(rows)
    with tempfile.TemporaryDirectory() as folder:
        results = [
            measure(name, x, t, Path(folder, "data.csv"), repeats=3 if len(t) > 100_000 else 9)
            for name, (x, t) in cases.items()
        ]
    for headings, rows in zip(HEADINGS, zip(*results, strict=True), strict=True):
        table(headings, rows)
