"""The book's data sets, as numpy arrays. Every call returns arrays of its own.

Credits and terms are in data/CREDITS.md.
"""

import functools
from pathlib import Path

import numpy as np

from logitbook.core.validation import Array, Count, PositiveCount, Seed, checked
from logitbook.logistic import sigmoid

FOLDER = Path(__file__).parent / "data"  # in Pyodide, naming a file in it fetches that file


@functools.cache
def _table(name: str) -> tuple[list[str], list[str]]:
    header, *rows = (FOLDER / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    return header.split(","), rows


@functools.cache
def _numbers(name: str) -> Array:
    return np.loadtxt(_table(name)[1], delimiter=",")


def ten_points() -> tuple[Array, Array]:
    """(x, y): ten points from -2 to 2, labelled 0 left of zero and 1 right of it."""
    x = np.linspace(-2, 2, 10)
    return x, np.where(x < 0, 0.0, 1.0)


def five_points() -> tuple[Array, Array]:
    """(x, y): five made-up points on which the squared error has two minima."""
    return np.array([-2.0, -1, 0, 1, 10]), np.array([0.0, 1, 0, 1, 0])


def hours_of_study() -> tuple[Array, Array]:
    """(x, y): hours studied and whether the exam was passed, for 20 made-up students."""
    hours, passed = _numbers("hours_of_study").T.copy()
    return hours, passed


@checked
def plane(flipped: Count = 0, seed: Seed = 0, n: PositiveCount = 100) -> tuple[Array, Array]:
    """(phi, t): random points with features (x, y, 1), labelled 1 where 5x + 3y - 1 > 0.

    `flipped` labels, evenly spread over the rows, are made wrong: 10 flips rows 0, 10, ... 90.
    """
    if flipped > n:
        raise ValueError(f"flipped must be at most the {n} points, but it is {flipped}.")
    phi = np.column_stack([np.random.RandomState(seed).randn(n, 2), np.ones(n)])
    t = np.where(phi @ [5, 3, -1] > 0, 1.0, 0.0)
    rows = np.linspace(0, n, flipped, endpoint=False).astype(int)
    t[rows] = 1 - t[rows]
    return phi, t


def challenger() -> tuple[Array, Array]:
    """(x, y): launch temperature in °F and whether an O-ring was damaged, for 23 flights."""
    temperature, damage = np.loadtxt(_table("challenger")[1], delimiter=",", usecols=(1, 4)).T
    return temperature, damage


def spambase() -> tuple[Array, Array, list[str]]:
    """(X, t, names): 57 measures of 4,601 mails, 1 for spam, and the measures' names."""
    table = _numbers("spambase")
    return table[:, :-1].copy(), table[:, -1].copy(), _table("spambase")[0][:-1]


def _columns(name: str, words: str = "") -> dict[str, Array]:
    """`words` names the columns that are not numbers."""
    header, rows = _table(name)
    cells = np.array([row.split(",") for row in rows])
    return {
        title: column if title in words.split() else np.array([float(c or "nan") for c in column])
        for title, column in zip(header, cells.T, strict=True)
    }


def penguins() -> dict[str, Array]:
    """Columns by name for 344 penguins. A missing number is NaN; a missing word is ""."""
    return _columns("penguins", "species island sex")


def wells() -> dict[str, Array]:
    """Columns by name for 3,020 households in Bangladesh whose wells were unsafe."""
    return dict(zip(_table("wells")[0], _numbers("wells").T.copy(), strict=True))


def berkeley() -> dict[str, Array]:
    """Columns by name for 24 rows, whose `count` adds up to Berkeley's 4,526 applicants."""
    return _columns("berkeley", "department gender admitted")


def heart() -> dict[str, Array]:
    """Columns by name for 920 patients, with gaps as in `penguins`.

    A cholesterol or a blood pressure of 0 is as it came, and means "not measured".
    """
    words = "hospital sex chest_pain high_blood_sugar ecg exercise_angina st_slope thal disease"
    return _columns("heart", words)


@checked
def island(n: PositiveCount = 100, seed: Seed = 0) -> tuple[Array, Array]:
    """(X, t): made-up places (x, y), mostly labelled 1 within 2 of the centre and 0 beyond."""
    rng = np.random.RandomState(seed)
    X = rng.uniform(-3, 3, (n, 2))
    return X, np.where(rng.rand(n) < sigmoid(4 - np.sum(X**2, axis=1)), 1.0, 0.0)


@checked
def parts(n: PositiveCount = 1000, seed: Seed = 0) -> tuple[Array, Array]:
    """(X, t): two made-up readings for each of n parts. About one in ten is faulty, labelled 1."""
    rng = np.random.RandomState(seed)
    X = rng.randn(n, 2)
    return X, np.where(rng.rand(n) < sigmoid(X @ [2.2, 1.3] - 4), 1.0, 0.0)
