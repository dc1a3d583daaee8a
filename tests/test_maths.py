"""Part I's maths, against the reference values, outside libraries and its own properties."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import Perceptron, SGDClassifier
from sklearn.metrics import log_loss, mean_squared_error

import logitbook as book
from logitbook import datasets, labs
from logitbook.labs.shared.curve_panels import books_points

X, Y = datasets.ten_points()
PHI, T = datasets.plane()
error = partial(book.squared_error, X, Y)
seeded = settings(derandomize=True, deadline=None, max_examples=40)
moderate = st.floats(-10, 10)
weights = st.tuples(moderate, moderate, moderate).map(np.array)


def test_descent_matches_the_reference(reference):
    path = book.descend(error, 1, 1)
    for step, row in reference["ten_points"]["loop_forward_difference"].items():
        a, b = path[int(step)]
        assert [a, b, error(a, b)] == pytest.approx([row["a"], row["b"], row["error"]], abs=1e-9)


def test_the_surface_matches_the_reference(reference):
    surface = book.error_surface(X, Y, *np.meshgrid(*[np.linspace(-5, 5, 10)] * 2))
    assert surface == pytest.approx(
        np.array(reference["ten_points"]["surface_10x10_rows_b_cols_a"])
    )


def test_the_perceptron_matches_the_reference_and_scikit_learn(reference):
    expected = reference["plane"]["perceptron_fixed_order"]
    w, mistakes, halted = book.train_perceptron(PHI, 2 * T - 1)
    assert halted and w == pytest.approx(expected["w"], abs=1e-9)
    assert np.bincount([m[0] for m in mistakes])[1:].tolist() == expected["misses_per_epoch"][:-1]
    theirs = Perceptron(fit_intercept=False, shuffle=False, max_iter=15, tol=None).fit(PHI, T)
    assert w == pytest.approx(theirs.coef_[0])


def test_sgd_matches_the_reference(reference):
    history = book.train_sgd(PHI, T)
    for epoch, row in reference["plane"]["sgd_fixed_order"].items():
        w = history[int(epoch)]
        assert w == pytest.approx(row["w"], abs=1e-9)
        assert book.cross_entropy(w, PHI, T) == pytest.approx(row["ce"])
        assert book.count_wrong(w, PHI, T) == row["wrong"]


def test_sgd_at_a_constant_rate_matches_scikit_learn():
    options = {"learning_rate": "constant", "eta0": 0.1, "max_iter": 5, "tol": None}
    theirs = SGDClassifier("log_loss", alpha=0, fit_intercept=False, shuffle=False, **options)
    assert book.train_sgd(PHI, T, decay=1, epochs=5)[-1] == pytest.approx(
        theirs.fit(PHI, T).coef_[0]
    )


def test_a_whole_batch_is_one_step_of_plain_descent():
    step = -0.1 * book.cross_entropy_gradient(np.zeros(3), PHI, T)
    assert book.train_sgd(PHI, T, epochs=1, batch=100)[1] == pytest.approx(step)


@seeded
@given(st.floats(-1e6, 1e6), moderate, moderate)
def test_the_two_sign_conventions_are_one_curve(x, a, b):
    assert book.curve(x, a, b) == pytest.approx(expit(-a * x - b), rel=1e-12, abs=1e-300)
    assert book.sigmoid(-a * x - b) == pytest.approx(book.curve(x, a, b), rel=1e-12)
    assert book.sigmoid(x) + book.sigmoid(-x) == pytest.approx(1)


@seeded
@given(moderate, moderate)
def test_the_error_and_its_slopes(a, b):
    assert error(a, b) == pytest.approx(mean_squared_error(Y, expit(-a * X - b)))
    assert book.error_surface(X, Y, [[a]], [[b]]) == pytest.approx(error(a, b))
    exact = book.exact_slope(X, Y, a, b)
    assert exact > 0  # which is why the valley has no bottom
    assert book.slopes(error, a, b)[0] == pytest.approx(exact, abs=1e-5)
    assert book.central_difference(lambda v: error(v, b), a, 1e-5) == pytest.approx(exact, abs=1e-9)
    assert error(*book.descent_step(error, a, b, 0.1, 0.1)) <= error(a, b)


@seeded
@given(weights, weights)
def test_the_cross_entropy_and_its_gradient(w, direction):
    assert book.cross_entropy(w / 5, PHI, T) == pytest.approx(log_loss(T, expit(PHI @ w / 5)))
    assert np.isfinite(book.cross_entropy(1e6 * w, PHI, T))
    measured = book.central_difference(
        lambda s: book.cross_entropy(w + s * direction, PHI, T), 0, 1e-6
    )
    assert book.cross_entropy_gradient(w, PHI, T) @ direction == pytest.approx(measured, abs=1e-6)


@seeded
@given(st.integers(0, 10_000))
def test_the_perceptron_keeps_within_its_bound(seed):
    phi, t = datasets.plane(seed=seed, n=15)
    signs, truth = 2 * t - 1, np.array([5, 3, -1]) / 35**0.5
    bound = (np.linalg.norm(phi, axis=1).max() / (signs * (phi @ truth)).min()) ** 2
    w, mistakes, halted = book.train_perceptron(phi, signs, 500, np.random.RandomState(seed))
    assert len(mistakes) <= bound
    assert halted and book.count_wrong(w, phi, t) == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: book.squared_error(X[:, None], Y, 1, 1), r"x must be of shape.*\(10, 1\)"),
        (lambda: book.squared_error(X, Y[:9], 1, 1), "x has 10 points, but y has 9"),
        (lambda: book.squared_error(X, 2 * Y - 1, 1, 1), "labels 0 or 1, but it holds -1"),
        (lambda: book.squared_error([], [], 1, 1), "x is empty"),
        (lambda: book.curve([np.nan], 1, 1), "x must be finite"),
        (lambda: book.curve("many", 1, 1), "x must hold numbers"),
        (lambda: book.train_perceptron(PHI, T), "labels -1 or 1, but it holds 0"),
        (lambda: book.cross_entropy([1, 2], PHI, T), "w has 2 features, but phi has 3"),
        (lambda: book.train_sgd(PHI, T, eta=-1), "eta must be above 0"),
        (lambda: book.descend(error, 1, 1, steps=10**12), "steps must be at most"),
        (lambda: book.descend(error, 1, 1, steps=2.5), "steps must be whole"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


@pytest.mark.parametrize("name", ["hours", "centred"])
def test_the_labs_know_the_lowest_error(name):
    found = minimize(lambda v: book.squared_error(*books_points(name), *v), [-1, 1], tol=1e-9)
    lowest = labs.get("surface").at(data=books_points(name)).readouts["lowest"]
    assert lowest == pytest.approx(found.fun, abs=2e-5)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "has not settled"),
        ({"a0": 5, "b0": 5}, "plateau"),
        ({"alpha": 100, "beta": 100}, "Step 1 flung it off the map."),
        (
            {"dataset": "hours", "alpha": 4.2, "beta": 4.2, "steps": 2000},
            "last at step 1,999. It has not settled",
        ),
        ({"dataset": "hours", "alpha": 4.1, "beta": 4.1, "steps": 2000}, "reached the bottom"),
        ({"dataset": "hours"}, "downhill at every step"),
        ({"algorithm": lambda error, a, b, *_: (a * 1e30, b)}, "diverged"),
    ],
)
def test_the_descent_lab_says_what_happened(changes, said):
    assert said in labs.get("descent").at(**changes).note


def test_scrubbing_through_a_run_recomputes_nothing():
    calls = []

    def counted(*arguments):
        calls.append(1)
        return book.descent.descent_step(*arguments)

    for steps in [300, 10, 299, 301]:
        readouts = labs.get("descent").at(counted, steps=steps).readouts
    assert len(calls) == 301
    assert readouts["a"] == pytest.approx(book.descend(error, 1, 1, steps=301)[-1, 0])


def test_the_sgd_lab_in_pieces_is_one_shuffled_run():
    whole = book.train_sgd(PHI, T, 0.5, 0.8, 33, np.random.RandomState(7), batch=3)[-1]
    shown = labs.get("sgd").at(eta=0.5, decay=0.8, epochs=33, shuffle=True, seed=7, batch=3)
    assert [shown.readouts[name] for name in ["w1", "w2", "bias"]] == pytest.approx(whole)
