import json
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from logitbook import (
    cross_entropy,
    cross_entropy_gradient,
    datasets,
    hessian,
    newton_fit,
    newton_step,
    sigmoid,
    standard_errors,
)
from logitbook.newton import BLOCK, total_curvature

FITS = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))["fits"]


def noisy(n, d=3, seed=0):
    rng = np.random.default_rng(seed)
    phi = np.column_stack([rng.normal(size=(n, d)), np.ones(n)])
    return phi, (rng.random(n) < sigmoid(phi @ rng.normal(size=d + 1))).astype(float)


@pytest.mark.parametrize("name", ["challenger", "hours_of_study", "spambase"])
def test_fits_match_the_reference(name):
    x, t = getattr(datasets, name)()[:2]
    phi = np.column_stack([x, np.ones(len(t))])
    w = newton_fit(phi, t, steps=15)
    np.testing.assert_allclose(np.roll(w, 1), FITS[name]["coef"], rtol=1e-7)
    np.testing.assert_allclose(np.roll(standard_errors(w, phi), 1), FITS[name]["se"], rtol=1e-6)


@pytest.mark.parametrize("n", [50, BLOCK, BLOCK + 1, 10_000])
def test_the_hessian_is_the_slope_of_the_gradient_whatever_the_blocks(n):
    phi, t = noisy(n)
    w = np.array([0.5, -1, 2, 0.3])
    slopes = [
        (cross_entropy_gradient(w + h, phi, t) - cross_entropy_gradient(w - h, phi, t)) / 2e-6
        for h in 1e-6 * np.eye(4)
    ]
    np.testing.assert_allclose(hessian(w, phi), slopes, atol=1e-8)
    np.testing.assert_allclose(total_curvature(phi, sigmoid(phi @ w), None) / n, slopes, atol=1e-8)


def test_a_step_that_can_be_checked_on_paper():
    # Three of four labels are 1. At w = 0 the slope is -1/4 and the curvature 1/4.
    assert newton_step([0], np.ones((4, 1)), [1, 1, 1, 0]) == pytest.approx([1])


def test_fit_and_errors_match_statsmodels_in_any_units():
    phi, t = noisy(9000)
    peer = sm.Logit(t, phi).fit(disp=False)
    units = np.array([1e-9, 1, 1e9, 1])
    w = newton_fit(phi * units, t)
    np.testing.assert_allclose(w * units, peer.params, rtol=1e-8)
    np.testing.assert_allclose(standard_errors(w, phi * units) * units, peer.bse, rtol=1e-7)


@pytest.mark.parametrize("lam", [1e-6, 0.01, 10])
def test_the_penalised_fit_matches_scikit_learn_even_on_separable_points(lam):
    phi, t = datasets.plane()
    peer = LogisticRegression(alpha=lam * len(t), solver="newton-cholesky", tol=1e-13)
    peer.fit(phi[:, :-1], t)
    np.testing.assert_allclose(
        newton_fit(phi, t, lam), np.append(peer.coef_, peer.intercept_), rtol=1e-6
    )


def test_shortened_steps_rescue_a_fit_where_plain_steps_run_away():
    phi = np.column_stack([[0, 16, 0, 200, 2, 0], [2, -10, 0, 0, 2, 1], np.ones(6)])
    t = np.array([0, 0, 0, 1, 1, 1])
    w = np.zeros(3)
    for _ in range(8):
        w = newton_step(w, phi, t)
    assert cross_entropy(w, phi, t) > 50
    assert cross_entropy_gradient(newton_fit(phi, t), phi, t) == pytest.approx(
        np.zeros(3), abs=1e-8
    )


def test_an_unfinished_fit_is_never_returned():
    with pytest.raises(ValueError, match="did not settle"):
        newton_fit(*noisy(100), steps=2)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, 2**32 - 1), st.integers(3, 30), st.integers(1, 3))
def test_a_fit_comes_back_exactly_when_there_is_one_maximum(seed, n, d):
    rng = np.random.default_rng(seed)
    phi = np.column_stack([rng.integers(-2, 3, (n, d)), np.ones(n)])
    t = (rng.random(n) < sigmoid(phi @ rng.normal(0, 2, d + 1))).astype(float)
    # A maximum exists if and only if positive multiples of the signed rows add up to zero.
    balanced = linprog(
        np.zeros(n), A_eq=phi.T * (2 * t - 1), b_eq=np.zeros(d + 1), bounds=(1, None)
    )
    if balanced.success and np.linalg.matrix_rank(phi) == d + 1:
        assert np.abs(cross_entropy_gradient(newton_fit(phi, t), phi, t)).max() < 1e-8
    else:
        with pytest.raises(ValueError, match="did not settle|combination of the others"):
            newton_fit(phi, t)


@pytest.mark.parametrize("lam", [0, 0.01])
def test_timestamps_fit_as_their_differences_do(lam):
    phi, t = noisy(300, d=1)
    plain, stamped = phi * [60, 1], phi * [60, 1] + [1.7e9, 0]
    w = newton_fit(stamped, t, lam)
    np.testing.assert_allclose(stamped @ w, plain @ newton_fit(plain, t, lam), atol=1e-6)


def test_a_cubic_in_years_fits():
    phi, t = noisy(300, d=1)
    since = np.round(8 * phi[:, 0])
    plain, years = np.vander(since, 4), np.vander(2005 + since, 4)
    expected = plain @ newton_fit(plain, t)
    np.testing.assert_allclose(years @ newton_fit(years, t), expected, atol=1e-5)


def test_each_failure_gets_its_own_cause():
    phi, t = noisy(100)
    twice = np.column_stack([phi[:, 0] * 3, phi])
    for features, labels, lam, cause in [
        (phi, np.ones(100), 0, "every label is 1"),
        (phi, np.zeros(100), 0.1, "every label is 0"),
        (phi, phi[:, 0] > 0, 0, "classes are separable"),
        (twice, t, 0, "combination of the others"),
        (phi[:, ::-1], t, 0.1, "last column of phi must be the ones"),
        (phi[:, :-1], t, 0.1, "last column of phi must be the ones"),
    ]:
        with pytest.raises(ValueError, match=cause):
            newton_fit(features, labels, lam)
    with pytest.raises(ValueError, match="combination of the others"):
        standard_errors(np.zeros(5), twice)


@pytest.mark.parametrize("lam", [0, 0.1])
def test_counts_fit_as_repeated_rows_do(lam):
    phi, t = noisy(60)
    counts = np.random.default_rng(0).integers(1, 9, 60)
    repeated = newton_fit(np.repeat(phi, counts, axis=0), np.repeat(t, counts), lam)
    np.testing.assert_allclose(newton_fit(phi, t, lam, counts=counts), repeated, rtol=1e-7)


@pytest.mark.parametrize("misleading", [False, True])
def test_many_rows_fit_even_where_the_sample_that_starts_them_misleads(misleading):
    phi, t = noisy(20_000, d=1)
    if misleading:
        t[::17] = phi[::17, 0] > 0.05 * np.sin(999 * phi[::17, 0])
    np.testing.assert_allclose(
        newton_fit(phi, t), sm.Logit(t, phi).fit(disp=False).params, rtol=1e-7
    )
