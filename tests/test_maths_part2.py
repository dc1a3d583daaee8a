"""Part II's maths, against the reference values, scikit-learn, SciPy and its own properties."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import logitbook as book
from logitbook import datasets, labs
from logitbook.authoring import notebooks
from logitbook.labs import softmax as softmax_lab

PHI, T = datasets.plane(10)
seeded = settings(derandomize=True, deadline=None, max_examples=30)
seeds = st.integers(0, 2**31)


def theirs(phi, t, lam):
    model = LogisticRegression(alpha=len(t) * lam, solver="newton-cg", tol=1e-11, max_iter=1000)
    model.fit(phi[:, :-1], t)
    return np.vstack([model.coef_.T, model.intercept_]).squeeze()


def slope_along(loss, w, direction):
    return book.central_difference(lambda s: loss(w + s * direction), 0, 1e-6)


def test_the_two_minima_match_the_reference(reference):
    five = reference["experiments"]["two_minima"]["five_points"]
    x, t = datasets.five_points()
    assert [x.tolist(), t.tolist()] == [five["x"], five["y"]]
    for start, minimum in zip([-1, 1], five["minima"], strict=True):
        shown = labs.get("losses").at(dataset="five", slope0=start, bias0=0, eta=0.4, steps=2000)
        assert shown.readouts["squared"] == pytest.approx(minimum["error"], abs=1e-9)


@seeded
@given(seeds, st.floats(0, 2), st.floats(0, 1))
def test_each_gradient_is_its_losss_slope_and_the_loss_is_convex(seed, lam, share):
    w, v = np.random.RandomState(seed).randn(2, 3) * 3

    def loss(w):
        return book.penalised_loss(w, PHI, T, lam)

    gradient = book.penalised_gradient(w, PHI, T, lam)
    assert gradient @ v == pytest.approx(slope_along(loss, w, v), abs=1e-6)
    squared = slope_along(lambda w: book.squared_loss(w, PHI, T), w, v)
    assert book.squared_loss_gradient(w, PHI, T) @ v == pytest.approx(squared, abs=1e-6)
    assert loss(w + share * (v - w)) <= loss(w) + share * (loss(v) - loss(w)) + 1e-9


@pytest.mark.parametrize("lam", [0, 0.001, 0.3])
def test_penalised_descent_matches_scikit_learn(lam):
    path = book.gradient_descent(lambda w: book.penalised_gradient(w, PHI, T, lam), [0] * 3, 2, 500)
    assert path[-1] == pytest.approx(theirs(PHI, T, lam), abs=1e-6)


def test_what_chapter_7_says_of_scikit_learns_default():
    hours, passed = datasets.hours_of_study()
    default = LogisticRegression().fit(hours[:, None], passed).coef_[0, 0]
    assert round(default, 2) == 1.15
    assert default == pytest.approx(book.newton_fit(book.with_bias(hours), passed, 0.05)[0], 1e-3)


@seeded
@given(seeds, st.integers(1, 6), st.integers(5, 60))
def test_features_match_scikit_learn_and_a_split_loses_no_row(seed, degree, n):
    X, other = np.random.RandomState(seed).randn(2, n, 2)
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    assert book.powers(X, degree) == pytest.approx(expected)
    X[:, 1] = 0.1
    assert book.standardise(other, X) == pytest.approx(StandardScaler().fit(X).transform(other))
    assert sorted(np.concatenate(book.split(n, seed % 1000))) == list(range(n))


def test_the_polynomial_and_spam_fits_match_scikit_learn():
    X, t = datasets.island(100, 2)
    phi = book.with_bias(book.standardise(book.powers(X, 8), book.powers(X, 8)))
    shown = labs.get("features").at(degree=8, lam=0.001).readouts["training"]
    assert shown == pytest.approx(book.cross_entropy(theirs(phi, t, 0.001), phi, t), abs=1e-7)
    X, t, _ = datasets.spambase()
    phi = book.spam_features(X, X)
    assert book.newton_fit(phi, t, 0.01) == pytest.approx(theirs(phi, t, 0.01), abs=1e-6)


@seeded
@given(seeds, st.sampled_from([0.1, 0.5, 0.8]))
def test_the_measures_match_scikit_learn_with_ties(seed, threshold):
    rng = np.random.RandomState(seed)
    p, t = np.append(rng.rand(30).round(1), [1, 0]), np.append(rng.rand(30) < 0.4, [1, 0])
    (rejections, alarms), (misses, hits) = metrics.confusion_matrix(t, p >= threshold)
    assert book.confusion(p, t, threshold) == (hits, alarms, misses, rejections)
    expected = metrics.precision_recall_fscore_support(t, p >= threshold, average="binary")[:2]
    assert book.precision_recall(p, t, threshold) == pytest.approx(expected)
    assert np.allclose(book.roc(p, t), metrics.roc_curve(t, p, drop_intermediate=False)[:2])
    assert book.area_under_roc(p, t) == pytest.approx(metrics.roc_auc_score(t, p))


@seeded
@given(seeds, st.sampled_from([0.1, 1, 1e4]))
def test_the_softmax_its_loss_and_its_gradient(seed, size):
    rng = np.random.RandomState(seed)
    (W, V), one_hot = rng.randn(2, 3, 4), np.eye(4)[rng.randint(4, size=100)]
    z = PHI @ (size * W)
    assert book.softmax(z) == pytest.approx(special.softmax(z, axis=1))
    expected = -np.mean(np.sum(one_hot * special.log_softmax(z, axis=1), axis=1))
    assert book.softmax_loss(size * W, PHI, one_hot) == pytest.approx(expected)
    measured = slope_along(lambda W: book.softmax_loss(W, PHI, one_hot), W, V)
    assert np.sum(book.softmax_gradient(W, PHI, one_hot) * V) == pytest.approx(measured, abs=1e-6)


@pytest.mark.parametrize(("measure", "lam"), [("length", 0), ("length", 0.01), ("depth", 0.01)])
def test_softmax_regression_matches_scikit_learn(measure, lam):
    phi, one_hot = softmax_lab.birds(measure)
    path = softmax_lab.run(measure, lam).advance(np.zeros((1, 3, 3)), 8000)
    expected = book.softmax(phi @ theirs(phi, one_hot.argmax(axis=1), lam))
    assert book.softmax(phi @ path[-1]) == pytest.approx(expected, abs=1e-6)


def test_a_mail_is_measured_as_spambase_describes():
    measures = book.measure_mail("FREE free, Freedom: $1,000!", ["free", "000", "money"])
    assert measures == pytest.approx([40, 20, 0, 0, 0, 0, 100 / 27, 100 / 27, 0, 2.5, 4, 5])


def test_nothing_about_the_test_mails_reaches_the_filter(monkeypatch):
    def run_chapter():
        namespace = {}
        for cell in notebooks.read(notebooks.BOOK / "10-spam.ipynb").cells:
            if notebooks.role(cell) == "numpy":
                exec(cell.source, namespace)
        return namespace

    first = run_chapter()
    X, t, names = datasets.spambase()
    held_out = set(map(tuple, first["X"][first["test"]]))
    for rows in ["training", "validation"]:
        assert held_out.isdisjoint(map(tuple, first["X"][first[rows]]))
    chosen = np.array([tuple(row) in held_out for row in X])  # with all their copies
    X[chosen], t[chosen] = X[chosen] * 3 + 0.123, 1 - t[chosen]
    monkeypatch.setattr(datasets, "spambase", lambda: (X, t, names))
    second = run_chapter()
    assert second["hits"] != first["hits"]
    for name in ["w", "lam", "losses", "costs", "threshold"]:
        assert second[name] == pytest.approx(first[name], abs=1e-12)


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        ("losses", "False minimum", "false minimum"),
        ("losses", "Too bold", "Cross-entropy: It swung"),
        ("penalty", "Flip a middle point", "separable"),
        ("penalty", "Flip its neighbour", "overlap"),
        ("penalty", {f"flip{n}": True for n in range(1, 6)}, "no best fit"),
        ("features", "Overfit", "overfits"),
        ("features", "Smothered", "underfits"),
        ("newton", "A bad start", "diverged"),
        ("newton", {"eta": 5}, "swung"),
        ("softmax", "Running away", "for ever"),
        ("softmax", "Reined in", "settled"),
    ],
)
def test_a_lab_says_what_happened(name, changes, said):
    lab = labs.get(name)
    assert said in lab.at(**lab.presets[changes] if isinstance(changes, str) else changes).note


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: book.roc([0.1, 0.2], [1, 1]), "both 0 and 1"),
        (lambda: book.confusion([2.0], [1]), "p must be at most 1"),
        (lambda: book.powers(PHI, 2), "two columns"),
        (lambda: book.standardise(PHI, PHI[:, :2]), "X has 3 columns, but reference has 2"),
        (lambda: book.spam_features(PHI, PHI), "at least 0"),
        (lambda: book.softmax_loss(np.eye(3), PHI, np.ones((100, 3))), "one 1 a row"),
        (lambda: book.penalised_loss([0, 0, 0], PHI, T, -1), "lam must be at least 0"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
