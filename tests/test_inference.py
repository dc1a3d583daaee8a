"""p-values, the deviance and profile intervals, against SciPy and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import optimize, stats

import logitbook as book

seeded = settings(derandomize=True, deadline=None, max_examples=150)


@seeded
@given(st.floats(-35, 35), st.floats(0, 1200), st.integers(1, 500))
def test_the_tails_match_scipy(z, drop, added):
    assert book.p_value(z) == pytest.approx(2 * stats.norm.sf(abs(z)), rel=1e-9, abs=0)
    expected = stats.chi2.sf(drop, added)
    assert book.likelihood_ratio_test(drop, added) == pytest.approx(expected, rel=1e-9, abs=0)


def test_challenger():
    x, t = book.datasets.challenger()
    phi = book.with_bias(x)
    w, peer = book.newton_fit(phi, t), sm.Logit(t, phi).fit(disp=False)
    assert book.deviance(w, phi, t) == pytest.approx(2 * len(t) * book.cross_entropy(w, phi, t))
    assert book.aic(book.deviance(w, phi, t), 2) == pytest.approx(peer.aic)
    assert book.p_value(w / book.standard_errors(w, phi)) == pytest.approx(peer.pvalues)
    assert book.likelihood_ratio_test(peer.llr, 1) == pytest.approx(peer.llr_pvalue)
    assert book.profile_interval(w, phi, t, 0) == pytest.approx((-0.515, -0.061), abs=5e-4)


@seeded
@given(st.integers(0, 2**32 - 1), st.integers(6, 40), st.integers(0, 3), st.booleans())
def test_a_profile_interval_ends_where_the_deviance_has_risen_enough(seed, n, d, counted):
    rng = np.random.default_rng(seed)
    phi = np.column_stack([rng.standard_t(3, (n, d)), np.ones(n)])
    t = 1.0 * (rng.random(n) < book.sigmoid(phi @ rng.normal(0, 1.5, d + 1)))
    counts = rng.integers(1, 5, n) if counted else None
    try:
        w = book.newton_fit(phi, t, counts=counts)
    except ValueError:
        assume(False)
    j = seed % (d + 1)
    low, high = book.profile_interval(w, phi, t, j, counts)
    assert low < w[j] < high
    for end in low, high:

        def held(rest, end=end):
            return book.deviance(np.insert(rest[:d], j, end), phi, t, counts)

        least = optimize.minimize(held, np.append(np.delete(w, j), 0), tol=1e-9).fun
        rise = least - book.deviance(w, phi, t, counts)
        assert rise == pytest.approx(stats.chi2.ppf(0.95, 1), abs=1e-3)
