"""Part III's maths and worked answers, against statsmodels, scikit-learn and SciPy."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import SplineTransformer

import logitbook as book
from logitbook import datasets, exercises, newton, plain
from logitbook.authoring import notebooks

seeded = settings(derandomize=True, deadline=None, max_examples=25)
seeds = st.integers(0, 2**32 - 1)
WELLS = pd.read_csv(datasets.FOLDER / "wells.csv").eval("distance = distance / 100")
HEART = pd.read_csv(datasets.FOLDER / "heart.csv").assign(ill=lambda f: 1 * (f.disease == "yes"))
SIX = "age + sex + chest_pain + max_heart_rate + exercise_angina + st_depression"


def sample(seed, n=200):
    rng = np.random.default_rng(seed)
    phi = book.with_bias(rng.normal(size=(n, rng.integers(2, 6))))
    return phi, 1.0 * (rng.random(n) < book.sigmoid(phi @ rng.normal(0, 0.6, phi.shape[1])))


def logit(formula, table=WELLS):
    return smf.logit(formula, table).fit(disp=False)


@seeded
@given(seeds)
def test_what_the_chapters_show_agrees_with_the_quick_versions(seed):
    phi, t = sample(seed, 30)
    w, x = phi[0], phi[:, 0]
    arguments = {
        "squared_error": (x, t, w[0], w[1]),
        "powers": (phi[:, :2], seed % 8 + 1),
        "roc": (book.sigmoid(x).round(1), t),
        "deviance": (w, phi, t),
    }
    for name, function in inspect.getmembers(plain, inspect.isfunction):
        if function.__module__ == plain.__name__:
            quick = getattr(book, name)(*arguments[name])
            np.testing.assert_allclose(function(*arguments[name]), quick, atol=1e-12)


@seeded
@given(seeds, st.floats(-3, 3))
def test_log_odds_and_average_probabilities(seed, value):
    phi, t = sample(seed)
    peer, j = sm.Logit(t, phi).fit(disp=False), seed % 2
    assert book.log_odds(peer.predict()) == approx(special.logit(peer.predict()))
    held = np.where(np.arange(phi.shape[1]) == j, value, phi)
    before = phi.copy()
    assert book.average_probability(peer.params, phi, j, value) == approx(peer.predict(held).mean())
    assert np.array_equal(phi, before)
    low, high = (book.average_probability(peer.params, phi, 0, v) for v in (-1e-5, 1e-5))
    assert (high - low) / 2e-5 == approx(peer.get_margeff(atexog={0: 0}).margeff[0], abs=1e-6)


@seeded
@given(seeds, st.integers(2, 10), st.sampled_from([0, 0.05]))
def test_cross_validation(seed, folds, lam):
    phi, t = sample(seed, 40 * folds)
    alpha = lam * 40 * (folds - 1)
    model = LogisticRegression(alpha=alpha, solver="newton-cholesky", tol=1e-10)
    turns = PredefinedSplit(np.arange(len(t)) % folds)
    expected = cross_val_predict(model, phi[:, :-1], t, cv=turns, method="decision_function")
    z = book.held_out_scores(phi, t, folds, lam)
    assert z == approx(expected, abs=1e-6)
    assert book.point_losses(z, t).mean() == approx(metrics.log_loss(t, special.expit(z)))


@seeded
@given(seeds, st.floats(0.002, 0.2))
def test_the_lasso(seed, lam):
    phi, t = sample(seed)
    peer = LogisticRegression(alpha=lam * len(t), l1_ratio=1, solver="saga", tol=1e-11)
    peer.set_params(max_iter=100_000, random_state=0).fit(phi[:, :-1], t)
    w = book.l1_fit(phi, t, lam)
    assert w[:-1] == approx(peer.coef_[0], abs=1e-5)
    assert np.array_equal(w[:-1] == 0, peer.coef_[0] == 0)
    assert book.cross_entropy_gradient(w, phi, t)[-1] == approx(0, abs=1e-7)


@seeded
@given(seeds, st.integers(1, 12), st.integers(0, 3))
def test_bins(seed, bins, digits):
    phi, t = sample(seed)
    x, p = phi[:, 0].round(digits), book.sigmoid(phi[:, 1])
    table = pd.DataFrame({"x": x, "p": p, "t": t, "variance": p * (1 - p)})
    edges = np.unique([-np.inf, *table.x.quantile(np.arange(1, bins) / bins), np.inf])
    groups = table.groupby(pd.cut(x, edges), observed=True)
    error = groups.variance.sum() ** 0.5 / groups.size()
    expected = [*groups[["x", "p", "t"]].mean().T.values, error, groups.size()]
    np.testing.assert_allclose(book.binned(x, p, t, bins), expected, atol=1e-12)


@seeded
@given(seeds, st.integers(0, 4))
def test_a_spline_fits_as_scikit_learns_does(seed, count):
    phi, t = sample(seed, 400)
    x = phi[:, :1]
    places = np.quantile(x, np.linspace(0, 1, count + 2))
    basis = SplineTransformer(degree=1, knots=places[:, None]).fit_transform(x)
    ours = book.with_bias(book.linear_spline(x[:, 0], places[1:-1]))
    expected = sm.Logit(t, basis).fit(disp=False).fittedvalues
    assert ours @ book.newton_fit(ours, t) == approx(expected, abs=1e-5)


def test_the_bootstrap_agrees_with_scipys_and_with_the_standard_error():
    phi, t = sample(0, 400)
    x = phi[:, 0]
    peer = stats.bootstrap([x], np.mean, method="percentile", rng=0).confidence_interval
    means = book.bootstrap(lambda rows: x[rows].mean(), len(x), 5000)
    assert np.percentile(means, [2.5, 97.5]) == approx(peer, abs=0.008)
    slopes = book.bootstrap(lambda rows: book.newton_fit(phi[rows], t[rows])[0], len(t), 400)
    assert slopes.std() == approx(sm.Logit(t, phi).fit(disp=False).bse[0], rel=0.12)


def test_a_resample_with_no_answer_is_nan_and_another_error_is_raised():
    t = np.array([0, 0, 0, 1])
    aucs = book.bootstrap(lambda rows: book.area_under_roc(t[rows], t[rows]), 4, 2000)
    assert np.isnan(aucs).mean() == approx(0.75**4 + 0.25**4, abs=0.03)
    with pytest.raises(IndexError):
        book.bootstrap(lambda rows: t[rows].mean(), 9)


@pytest.mark.parametrize("name", ["wells", "berkeley", "heart"])
def test_a_table_reads_as_pandas_reads_it(name):
    ours, theirs = getattr(datasets, name)(), pd.read_csv(datasets.FOLDER / f"{name}.csv")
    assert list(ours) == list(theirs)
    for title, column in ours.items():
        peer = theirs[title].fillna("") if column.dtype.kind == "U" else theirs[title]
        np.testing.assert_array_equal(column, peer)


def test_the_heart_features_are_the_formulas_and_keep_its_gaps():
    phi, peer = book.heart_features(datasets.heart()), logit(f"ill ~ {SIX}", HEART)
    whole = ~np.isnan(phi).any(axis=1)
    assert list(np.flatnonzero(whole)) == list(peer.fittedvalues.index)
    assert phi[whole] @ book.newton_fit(phi[whole], HEART.ill[whole]) == approx(peer.fittedvalues)
    expected = [[0, 1], [np.nan, np.nan], [0, 0], [1, 0]]
    np.testing.assert_array_equal(book.indicators(["b", "", "c", "a"], ["a", "b"]), expected)
    assert book.indicators(["b"], ["a", "b"]).tolist() == [[0, 1]]  # as for one new row


def test_the_summary_in_chapter_14_is_what_statsmodels_prints():
    cells = notebooks.read(notebooks.BOOK / "14-uncertainty.ipynb").cells
    (shown,) = re.findall("```text\n(.*?)```", "".join(cell.source for cell in cells), re.S)
    real = str(logit("switch ~ distance + arsenic + education").summary())
    shown, real = (re.sub(r"(Date|Time):.{32}", "", text).split() for text in (shown, real))
    assert shown == real


def test_the_exercises_numbers_and_choices():
    three = "switch ~ distance + arsenic + education"
    logged = "switch ~ np.log(arsenic) + education + distance"
    base, members = logit(three), logit(f"{three} + association")
    low, high = (base.predict(WELLS.assign(arsenic=level)).mean() for level in (0.5, 2))
    birds = pd.read_csv(datasets.FOLDER / "penguins.csv").dropna(subset="sex")
    birds["male"] = 1 * (birds.sex == "male")
    small, large = (logit(f"male ~ bill_depth_mm{more}", birds) for more in ["", " + species"])
    usable = HEART.dropna(subset=SIX.split(" + "))
    abroad = usable[usable.hospital.isin(["Budapest", "Switzerland"])]
    home = usable[usable.hospital == "Cleveland"]
    away = logit(f"ill ~ {SIX} - st_depression", abroad)
    expected = {
        "association_ratio": np.exp(members.params["association"]),
        "arsenic_points": 100 * (high - low),
        "species_drop": 2 * (large.llf - small.llf),
        "schooling_gain": logit(logged).aic - logit(f"{logged} + np.maximum(education, 5)").aic,
        "women_ratio": np.exp(-logit("ill ~ sex + hospital", HEART).params["sex[T.male]"]),
        "homeward_auc": metrics.roc_auc_score(home.ill, away.predict(home)),
    }
    assert {name: exercises.get(name).key()["number"] for name in expected} == approx(expected)

    assert members.pvalues["association"] > 0.1
    crossed = logit("switch ~ distance * arsenic")
    assert list(crossed.params[["distance", "distance:arsenic"]].round(2)) == [-0.58, -0.18]
    losses = []
    for formula in [logged, logged.replace("distance", "np.log(distance)")]:
        phi = logit(formula).model.exog
        losses.append(book.point_losses(book.held_out_scores(phi, WELLS.switch), WELLS.switch))
    assert list(np.mean(losses, axis=1).round(4)) == [0.6428, 0.6487]


PHI, T = sample(1, 50)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: book.log_odds([0.5, 1]), "below 1"),
        (lambda: book.log_odds(0), "above 0"),
        (lambda: book.average_probability(PHI[0], PHI, 9, 1), "j must be below"),
        (lambda: book.indicators([1, 2], ["1"]), "column of words"),
        (lambda: book.indicators(["a", np.nan], ["a"]), "for a gap"),
        (lambda: book.indicators(["male", "female"], "male"), "must be a list"),
        (lambda: book.held_out_scores(PHI, T, 1), "at least 2"),
        (lambda: book.held_out_scores(PHI, T, 51), "at most the 50 rows"),
        (lambda: book.binned(T, T, T, 51), "at most the 50 rows"),
        (lambda: book.binned(T, T + 1, T), "at most 1"),
        (lambda: book.l1_fit(PHI * [1e4, *[1] * (PHI.shape[1] - 1)], T, 0.01, 500), "standardised"),
        (lambda: book.l1_fit(PHI[:, ::-1], T, 0.01), "last column"),
        (lambda: book.l1_fit(PHI, 0 * T, 0.01), "both 0 and 1"),
        (lambda: book.linear_spline(T, [np.nan]), "finite"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_the_chapters_own_newton_fit_names_gaps_as_the_cause():
    with pytest.raises(ValueError, match="gaps"):
        newton.newton_fit(book.heart_features(datasets.heart()), HEART.ill.values)
