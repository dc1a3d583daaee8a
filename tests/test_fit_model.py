"""A table with a maximum gets its fit; any other gets a message that names the columns."""

import functools
import json
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from logitbook import datasets, fit_file, sigmoid
from logitbook.fitting import diagnosis, solving

FITS = json.loads(Path(__file__).with_name("reference.json").read_text(encoding="utf-8"))["fits"]
RNG = np.random.default_rng(2)
N = 200
A, B, C = RNG.normal(size=(3, N))
Y = (RNG.random(N) < sigmoid(A - B)).astype(int)
GROUP = RNG.choice(["north", "south", "west"], N)


@pytest.fixture
def fit(tmp_path):
    def run(columns, y=Y, features=None, **options):
        pd.DataFrame({**columns, "y": y}).to_csv(tmp_path / "data.csv", index=False)
        return fit_file(tmp_path / "data.csv", "y", features, **options)

    return run


def assert_as_statsmodels(result, *columns, y=Y):
    peer = sm.Logit(y, np.column_stack([np.ones(len(y)), *columns])).fit(disp=False, maxiter=99)
    np.testing.assert_allclose(result.coef, peer.params, rtol=1e-6)
    np.testing.assert_allclose(result.se, peer.bse, rtol=1e-6)
    np.testing.assert_allclose(result.coef_intervals, peer.conf_int(), rtol=1e-5)
    np.testing.assert_allclose([result.z, result.p_values], [peer.tvalues, peer.pvalues], rtol=1e-4)
    ours = result.loglik, result.deviance, result.null_deviance, result.aic, result.lr_p_value
    theirs = peer.llf, -2 * peer.llf, -2 * peer.llnull, peer.aic, peer.llr_pvalue
    assert ours == pytest.approx(theirs, rel=1e-5, abs=0)


@pytest.mark.parametrize(
    ("name", "outcome", "features", "units"),
    [
        ("challenger", "damage", ["temp_f"], 1),
        ("spambase", "spam", None, 1),
        ("penguins_sex_mass", "sex", ["body_mass_g"], [1, 1000]),
        ("penguins_sex_mass_species", "sex", ["body_mass_g", "species"], [1, 1000, 1, 1]),
    ],
)
def test_the_books_data(name, outcome, features, units):
    result = fit_file(datasets.FOLDER / f"{name.split('_')[0]}.csv", outcome, features)
    expected = FITS[name]
    np.testing.assert_allclose(result.coef * units, expected["coef"], rtol=1e-7)
    np.testing.assert_allclose(result.se * units, expected["se"], rtol=1e-6)
    assert (result.n, result.loglik) == (expected["n"], pytest.approx(expected["loglik"]))


def test_the_flight_codes_of_challenger_are_identifiers():
    with pytest.raises(ValueError, match="'flight'.*identifiers"):
        fit_file(datasets.FOLDER / "challenger.csv", "damage")


def test_terms_follow_the_order_given(fit):
    result = fit({"a": A, "g": GROUP, "b": B}, features=["b", "g", "a"])
    assert result.terms == ["intercept", "b", "g[south]", "g[west]", "a"]
    assert result.baselines == {"g": "north"}
    assert_as_statsmodels(result, B, GROUP == "south", GROUP == "west", A)


def test_a_chosen_baseline_also_turns_numbers_into_categories(fit):
    grade = np.searchsorted([-0.5, 0.5], C) + 9
    result = fit({"g": GROUP, "grade": grade}, baselines={"G": "WEST", "grade": 10})
    assert result.terms[1:] == ["g[north]", "g[south]", "grade[9]", "grade[11]"]
    assert_as_statsmodels(result, GROUP == "north", GROUP == "south", grade == 9, grade == 11)


@pytest.mark.parametrize(
    "labels",
    [["None", "Some"], ["1st", "2nd"], ["18-29", "30+"], ["1A", "1B"], ["+", "-"], [False, True]],
)
def test_words_that_look_like_gaps_or_numbers_are_categories(fit, labels):
    result = fit({"g": np.array(labels)[(C > 0) * 1]})
    assert result.terms[1:] == [f"g[{labels[1]}]"]
    assert_as_statsmodels(result, C > 0)


def test_merged_spellings_are_reported(fit):
    result = fit({"g": ["NORTH", *GROUP[1:]]})
    assert "'north' and 'NORTH' were read as one category." in result.reading[2]


@pytest.mark.parametrize(
    "pair",
    [
        (0, 1), (-1, 1), ("-1", "+1"), (0.0, 1.0), (1, 2), (9, 10), ("no", "yes"), (False, True),
        ("N", "Y"), ("-", "+"), ("cat", "dog"), ("rejected", "accepted"), ("not cured", "cured"),
        ("control", "case"), ("nein", "ja"), ("none", "damaged"),
    ],
)  # fmt: skip
def test_which_value_counts_as_one(fit, pair):
    y = np.array(pair)[Y]
    result = fit({"a": A}, y)
    assert_as_statsmodels(result, A)
    flipped = fit({"a": A}, y, positive=pair[0])
    assert flipped.positive == result.negative
    np.testing.assert_allclose(flipped.coef, -result.coef)


@pytest.mark.parametrize(
    ("offset", "unit"), [(1e9, 1), (1e9, 1e6), (0, 1e9), (0, 1e-9), (1.7e12, 1e3)]
)
def test_large_and_small_values(fit, offset, unit):
    plain, result = fit({"a": A, "b": B}), fit({"a": offset + unit * A, "b": B})
    np.testing.assert_allclose(result.coef[1:] * [unit, 1], plain.coef[1:], rtol=1e-6)
    np.testing.assert_allclose(result.se[1:] * [unit, 1], plain.se[1:], rtol=1e-6)
    assert result.predict([offset, 0]) == pytest.approx(plain.predict([0, 0]), abs=1e-6)


def test_a_huge_outlier_on_its_own_side_changes_nothing(fit):
    result = fit({"a": [*A, 1e9], "b": [*B, 0]}, [*Y, 1])
    np.testing.assert_allclose(result.coef, fit({"a": A, "b": B}).coef, rtol=1e-6)


@pytest.mark.filterwarnings("ignore:overflow", "ignore:divide by zero")  # in statsmodels
def test_one_crossed_pair_is_enough_for_a_maximum(fit):
    x = np.linspace(0, 1, 1000)
    y = (x > 0.5) * 1
    y[[499, 500]] = 1, 0
    assert_as_statsmodels(fit({"x": x}, y), x, y=y)


def test_a_rare_category_with_both_outcomes_fits(fit):
    rare = np.isin(np.arange(N), [np.argmin(Y), np.argmax(Y)])
    assert_as_statsmodels(fit({"a": A, "g": np.where(rare, "rare", "common")}), A, rare)


def test_nearly_collinear_columns_fit_with_a_note(fit):
    year = np.round(2000 + 5 * A)
    result = fit({"year": year, "square": year**2})
    assert result.loglik == pytest.approx(fit({"u": year - 2000, "v": (year - 2000) ** 2}).loglik)
    assert "'year' and 'square' are nearly collinear" in result.notes[0]


def test_evenly_spaced_measurements_are_not_identifiers(fit):
    count = np.arange(N)
    assert_as_statsmodels(fit({"dose": count}), count)
    assert_as_statsmodels(fit({"day": count, "a": A}, features=["day", "a"]), count, A)


WHOLE_A, WHOLE_B = np.round(A), np.round(B)
ONE_SIDED = np.where(Y == 1, GROUP, "south")
REFUSALS = {
    "Complete separation by column 'a'": ({"a": A, "b": B}, (A > 0) * 1),
    "Partial separation by column 'a'": ({"b": B, "a": WHOLE_A}, np.where(WHOLE_A, A < 0, Y)),
    "Partial separation by column 'flag'": ({"a": A, "flag": Y * (C > 1)}, Y),
    r"Partial separation by column 'g'.*'north' \(\d+ rows\), the outcome is always '1'": (
        {"a": A, "g": ONE_SIDED},
        Y,
    ),
    "Separation by columns 'a' and 'b':": ({"a": A, "c": C, "b": B}, (A + B > 0) * 1),
    "Separation by columns 'b' and 'a':": (
        {"b": WHOLE_B + 1e9, "c": C, "a": WHOLE_A},
        np.where(WHOLE_A == WHOLE_B, Y, WHOLE_A > WHOLE_B),
    ),
    "Separation by columns 'a' and 'g':": (
        {"a": A, "b": B, "g": GROUP},
        ((GROUP == "west") < A) * 1,
    ),
    "'a', 'b' and 'sum' are collinear": ({"a": A, "c": C, "b": B, "sum": A + 2 * B + 7}, Y),
    "'g' and 'west' are collinear": ({"g": GROUP, "a": A, "west": (GROUP == "west") * 1}, Y),
    "'a' and 'far' are collinear": ({"a": A, "b": B, "far": A + 1e9}, Y),
    "'k' is constant": ({"a": A, "k": 0.1}, Y),
    "'site' is constant": ({"a": A, "site": "here"}, Y),
    "'y' has only one class, 'yes'": ({"a": A}, "yes"),
    "only one class, '1', once rows with no 'a'": ({"a": np.where(Y, A, np.nan)}, Y),
    "'y' has 3 values.*'yse', is in 1 row, first in row 2": (
        {"a": A},
        ["yse", *np.where(Y, "yes", "no")[1:]],
    ),
    "'y' has 200 values": ({"a": A}, B),
    "'name'.*identifiers": ({"a": A, "name": [f"P{i}" for i in range(N)]}, Y),
    "'PassengerId'.*identifiers": ({"a": A, "PassengerId": 7 * RNG.permutation(N) + 99}, Y),
    "'case'.*identifiers": ({"case": np.arange(N) + 1, "a": A}, Y),
    "only 3 complete rows": ({"a": A[:3], "b": B[:3]}, [0, 1, 0]),
    "Every row has a missing value": ({"a": [1, None], "b": [None, 2]}, [0, 1]),
    "no feature": ({"empty": np.nan}, Y),
    "'a' is of extreme size": ({"a": 1e200 * A}, Y),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_tables_with_no_sound_fit(fit, message):
    with pytest.raises(ValueError, match=message):
        fit(*REFUSALS[message])


def test_separation_in_a_few_rows_of_many(fit):
    a, c = RNG.normal(size=(2, 20_000)).round(2)
    y = RNG.integers(0, 2, len(a))
    b = a.copy()
    b[[1, 2, 3]] += 2 * y[[1, 2, 3]] - 1
    with pytest.raises(ValueError, match="Separation by columns 'a' and 'b':"):
        fit({"a": a, "b": b, "c": c}, y)


def test_a_fit_that_stops_short_is_not_called_separation(fit, monkeypatch):
    monkeypatch.setattr(solving, "newton_fit", functools.partial(solving.newton_fit, steps=1))
    with pytest.raises(ValueError, match="did not converge with columns 'a' and 'b'"):
        fit({"a": A, "b": B})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": ["hieght"]}, "no column 'hieght'.*Did you mean 'height'"),
        ({"features": ["height", "Height"]}, "twice"),
        ({"features": ["y"]}, "is the outcome"),
        ({"positive": "yes"}, "no 'yes'.*'0' and '1'"),
        ({"baselines": {"g": "east"}}, "no 'east'"),
        ({"features": ["height"], "baselines": {"g": "west"}}, "not among the features"),
        ({"kinds": {"g": "words"}}, "kinds must give"),
        ({"skip": 2}, "skip must be a list"),
        ({"header": -1}, "header must be"),
        ({"header": 999}, "no row 999"),
        ({"counts": "height"}, "whole numbers.*row 2"),
        ({"counts": "y"}, "cannot count the cases"),
        ({"counts": "g", "trials": "g"}, "give no counts"),
        ({"decimal": ";"}, "decimal must be"),
    ],
)
def test_mistaken_arguments(fit, options, message):
    with pytest.raises(ValueError, match=message):
        fit({"height": A, "g": GROUP}, **options)


def test_peak_memory_is_within_four_times_the_array(fit, tmp_path):
    x = RNG.integers(0, 99, (30_000, 20)) / 4
    fit(dict(zip("abcdefghijklmnopqrst", x.T, strict=True)), RNG.integers(0, 2, len(x)))
    tracemalloc.start()
    fit_file(tmp_path / "data.csv", "y")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * x.nbytes


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, 2**32 - 1), st.integers(4, 60), st.integers(1, 6))
def test_separation_is_found_exactly_when_a_linear_program_finds_it(seed, n, d):
    rng = np.random.default_rng(seed)
    phi = np.column_stack([rng.integers(-2, 3, (n, d)), np.ones(n)])
    t = (rng.random(n) < sigmoid(phi @ rng.normal(0, 2, d + 1))).astype(float)
    t[:2] = 0, 1
    signed = phi.T * (2 * t - 1)
    balanced = linprog(np.zeros(n), A_eq=signed, b_eq=np.zeros(d + 1), bounds=(1, None)).success
    assert (
        diagnosis.explain_failure(phi, t, list("abcdef"[:d])).startswith("Separation") != balanced
    )


def test_a_table_of_counts_fits_as_its_cases_do():
    file = datasets.FOLDER / "berkeley.csv"
    for features in None, ["gender"]:
        with pytest.raises(ValueError, match="table of counts.*counts='count'"):
            fit_file(file, "admitted", features)
    result, table = fit_file(file, "admitted", counts="count"), pd.read_csv(file)
    cases = table.loc[table.index.repeat(table["count"])]
    indicators = pd.get_dummies(cases[["department", "gender"]], drop_first=True, dtype=float)
    assert_as_statsmodels(result, *indicators.to_numpy().T, y=1 * (cases["admitted"] == "yes"))
    assert "24 rows used, with 4,526 cases by count" in str(result)


@pytest.mark.parametrize("size", [1, 10**9])
def test_successes_out_of_trials(fit, size):
    dose, died, total = np.arange(6.0), np.array([0, 2, 9, 22, 35, 40]) * size, 40 * size
    result = fit({"dose": dose, "total": total}, died, trials="total")
    family = sm.families.Binomial()
    peer = sm.GLM(np.c_[died, total - died], sm.add_constant(dose), family).fit(tol=1e-12)
    np.testing.assert_allclose([result.coef, result.se], [peer.params, peer.bse], rtol=1e-6)
    assert result.null_deviance - result.deviance == pytest.approx(
        peer.null_deviance - peer.deviance
    )
    assert (result.n, result.positives, result.rows) == (6 * total, died.sum(), 6)
    with pytest.raises(ValueError, match="In row 7, 'y' is more than 'total'"):
        fit({"dose": dose, "total": total - 1}, died, trials="total")


def test_counts_beside_shares_and_row_numbers_are_asked_about_and_can_be_overruled(fit):
    group, y, people = np.repeat(list("abc"), 2), [0, 1] * 3, [12, 30, 25, 0, 7, 41]
    table = {"no": range(6), "g": group, "people": people, "share": np.array(people) / 115}
    with pytest.raises(ValueError, match="counts='people'"):
        fit(table, y, ["g"])
    assert fit(table, y, ["g"], kinds={"people": "numbers"}).n == 6
    with pytest.raises(ValueError, match="where it is 'b'.*always '0'"):
        fit(table, y, ["g"], counts="people")


def test_a_column_of_whole_numbers_among_single_cases_is_not_taken_for_counts(fit):
    assert fit({"g": GROUP, "count": RNG.poisson(4, N), "id": range(N)}, features=["g"]).n == N


@pytest.mark.parametrize("offset", [0, 1e6])
def test_with_few_events_each_profile_interval_ends_where_statsmodels_says(fit, offset):
    x, t = datasets.challenger()
    result = fit({"x": x + offset}, t)
    assert "Only 7 cases of '1' for 2 weights" in result.notes[0] and "Both are rough" in str(
        result
    )
    assert "95% Wald interval" in str(result) and "95% profile interval" in str(result)
    phi = np.column_stack([np.ones(23), x + offset])
    for j, ends in enumerate(result.coef_profile_intervals):
        for end in ends:
            start = [-end * np.mean(phi[:, j] / phi[:, 1 - j])]
            model = sm.GLM(t, phi[:, [1 - j]], sm.families.Binomial(), offset=end * phi[:, j])
            assert model.fit(start).deviance - result.deviance == pytest.approx(3.84146, abs=1e-3)


def test_with_many_events_there_are_no_profile_intervals_unless_a_category_has_few(fit):
    assert fit({"a": A, "g": GROUP}).profile_intervals is None
    rare = np.isin(np.arange(N), [*np.flatnonzero(Y)[:2], *np.flatnonzero(1 - Y)[:9]])
    result = fit({"a": A, "g": np.where(rare, "rare", "common")})
    assert result.profile_intervals.shape == (3, 2)
    assert "Only 2 cases of '1' where g is 'rare'" in str(result)


@pytest.mark.parametrize(
    "people", [[3, 7, 6, 4], [30, None, 12, 9], ["1,200", "340", "55", "2,010"]]
)
def test_small_blank_or_grouped_counts_are_asked_about(fit, people):
    with pytest.raises(ValueError, match="counts='people'"):
        fit({"g": list("aabb"), "people": people}, [0, 1, 0, 1], ["g"])
