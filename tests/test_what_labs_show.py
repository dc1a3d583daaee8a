"""What each lab's marks and words mean, worked out again from the taught functions."""

import math
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from pytest import approx

import logitbook as book
from logitbook import datasets, labs
from logitbook.labs.engine import PROBABILITY, Area, Line, Points, Raster, Segments, Text
from logitbook.labs.shared.plane_panels import half_planes
from logitbook.labs.softmax import birds
from logitbook.style import CLASS_0, CLASS_1, CLASS_2, GREEN, INK, ORANGE, PINK

X, Y = datasets.ten_points()
HOURS, PASSED = datasets.hours_of_study()
seeded = settings(max_examples=30, deadline=None, derandomize=True)
tenths = st.integers(-100, 100).map(lambda n: n / 10)


def only(marks, kind, **style):
    (found,) = [
        mark
        for each in marks
        for mark in getattr(each, "marks", [each])
        if type(mark) is kind and all(getattr(mark, k) == v for k, v in style.items())
    ]
    return found


def keyed(lab, frame, panel, label):
    """The mark that the panel's key calls `label`."""
    shown = labs.get(lab).panels_at(labs.get(lab).settings())
    sample = next(each for each in shown if each.name == panel).key[label]
    look = ["colour", "dashed"] if isinstance(sample, Line) else ["colour", "marker", "edge"]
    return only(frame.marks[panel], type(sample), **{name: getattr(sample, name) for name in look})


def places(mark):
    return np.column_stack(np.broadcast_arrays(mark.x, mark.y))


def diamond(frame, panel):
    return places(only(frame.marks[panel], Points, marker="d"))[0]


def assert_classes(marks, points, t):
    for label, style in enumerate([CLASS_0, CLASS_1]):
        shown = only(marks, Points, colour=style["color"], marker=style["marker"])
        assert places(shown) == approx(points[t == label])


def assert_maps(marks, probability):
    """`probability` takes rows (x, y) of the plane from -3 to 3."""
    values = only(marks, Raster).values
    x, y = np.meshgrid(*[np.linspace(-3, 3, len(values))] * 2)
    assert values.ravel() == approx(probability(np.column_stack([x.ravel(), y.ravel()])))
    labels = [mark for mark in marks if isinstance(mark, Text)]
    assert [label.text for label in labels] == ["0.1", "0.5", "0.9"]
    for label in labels:
        assert probability(places(label)) == approx([float(label.text)], abs=0.02)


@seeded
@given(tenths, tenths)
def test_curve(a, b):
    assume(a)
    frame = labs.get("curve").at(a=a, b=b)
    line = only(frame.marks["fit"], Line)
    assert line.y == approx(1 / (1 + np.exp(a * line.x + b)))
    rises = math.exp(a * 1 + b) < math.exp(a * 0 + b)  # then the denominator shrinks
    assert ("rises" in frame.note, "falls" in frame.note) == (rises, not rises)
    wrong = np.where(Y == 1, a * X + b >= 0, a * X + b < 0)
    assert places(keyed("curve", frame, "fit", "wrong answer")) == approx(np.c_[X, Y][wrong])
    assert frame.readouts == approx(
        {"midpoint": -b / a, "odds": math.exp(-a), "wrong": wrong.sum()}
    )
    exponent = only(frame.marks["exponent"], Line)
    assert exponent.y == approx(a * exponent.x + b)
    assert ("outside" in frame.note) == (abs(b / a) > 2.6)
    if "outside" not in frame.note:
        assert diamond(frame, "fit") == approx([-b / a, 0.5])
        assert diamond(frame, "exponent") == approx([-b / a, 0])


def test_surface():
    frame, p = labs.get("surface").at(a=-1, b=4, dataset="hours"), book.curve(HOURS, -1, 4)
    assert diamond(frame, "surface") == approx([-1, 4])
    residuals = only(frame.marks["fit"], Segments)
    assert residuals.x == approx(np.c_[HOURS, HOURS]) and residuals.y == approx(np.c_[p, PASSED])
    assert frame.readouts["error"] == approx(np.mean((PASSED - p) ** 2))
    assert frame.note == "The longest residual is +0.90, at x = 1.75."


@pytest.mark.parametrize(("method", "behind"), [("forward", 0), ("central", 0.5)])
def test_slope(method, behind):
    frame = labs.get("slope").at(a=-1, h=0.5, method=method)
    used = [(a, book.squared_error(X, Y, a, 1)) for a in (-1 - behind, -0.5)]
    assert places(only(frame.marks["secant"], Points)) == approx(np.array(used))
    secant, tangent = (keyed("slope", frame, "secant", name) for name in ["secant", "tangent"])
    assert [np.interp(a, secant.x, secant.y) for a, _ in used] == approx([e for _, e in used])
    exact, estimate = book.exact_slope(X, Y, -1, 1), np.polyfit(*zip(*used, strict=True), 1)[0]
    assert np.polyfit(tangent.x, tangent.y, 1) == approx(
        [exact, book.squared_error(X, Y, -1, 1) + exact]
    )
    assert frame.readouts == approx(
        {"estimate": estimate, "exact": exact, "gap": abs(estimate - exact)}
    )
    assert diamond(frame, "gap") == approx([0.5, abs(estimate - exact)])
    assert "smaller h would do better" in frame.note
    assert "too small" in labs.get("slope").at(h=1e-13, method=method).note


def test_descent():
    frame = labs.get("descent").at(a0=2, b0=-1, alpha=3, beta=0.5, steps=150)
    path = book.descend(lambda a, b: book.squared_error(X, Y, a, b), 2, -1, 3, 0.5, 150)
    errors = [book.squared_error(X, Y, *each) for each in path]
    assert places(only(frame.marks["surface"], Line, colour=INK)) == approx(path)
    assert places(only(frame.marks["surface"], Points, marker="o")) == approx(path)
    assert_classes(frame.marks["fit"], np.c_[X, Y], Y)
    assert places(keyed("descent", frame, "surface", "start (drag it)")) == approx(path[:1])
    assert diamond(frame, "surface") == approx(path[-1])
    for label, (a, b) in [("at the start", path[0]), ("at the end", path[-1])]:
        line = keyed("descent", frame, "fit", label)
        assert line.y == approx(book.curve(line.x, a, b))
    assert places(only(frame.marks["errors"], Line)) == approx(np.c_[range(151), errors])
    assert frame.readouts == approx({"a": path[-1, 0], "b": path[-1, 1], "error": errors[-1]})


def test_starts():
    frame = labs.get("starts").at(alpha=3, beta=0.5)
    errors = only(frame.marks["map"], Raster).values
    for a, b in [(-5, 5), (4, -1), (0.5, 2), (5, -5)]:
        end = book.descend(lambda a, b: book.squared_error(X, Y, a, b), a, b, 3, 0.5)[-1]
        shown = errors[round((b + 5) * 20), round((a + 5) * 20)]
        assert shown == approx(book.squared_error(X, Y, *end))
    assert frame.readouts["share"] == approx(100 * np.mean(errors < 0.05))


@seeded
@given(tenths, tenths, tenths)
def test_the_side_of_a_line_that_scores_above_zero_has_the_colour_of_class_1(w1, w2, bias):
    phi, _ = datasets.plane()
    phi = phi[np.abs(phi).max(axis=1) < 3]
    scores = phi @ [w1, w2, bias]
    assume(np.abs(scores).min() > 1e-9)
    marks = half_planes(labs.get("perceptron").panels[0], np.array([w1, w2, bias]))
    for style, side in [(CLASS_1, scores > 0), (CLASS_0, scores < 0)]:
        shaded = Path(places(only(marks, Area, colour=style["color"])))
        assert shaded.contains_points(phi[:, :2]).tolist() == side.tolist()


def test_perceptron():
    frame, (phi, t) = labs.get("perceptron").at(update=9), datasets.plane()
    _, mistakes, _ = book.train_perceptron(phi, 2 * t - 1)
    (_, _, before), (epoch, row, w) = mistakes[7:9]
    assert_classes(frame.marks["plane"], phi[:, :2], t)
    assert places(keyed("perceptron", frame, "plane", "missed point")) == approx(phi[[row], :2])
    dashed = keyed("perceptron", frame, "plane", "before")
    assert book.with_bias(places(dashed)) @ before == approx([0, 0], abs=1e-9)
    assert math.dist(*places(dashed)) > 9  # across the whole panel
    line, arrow = (only(frame.marks["plane"], Line, dashed=False, width=n) for n in (1.6, 2))
    assert book.with_bias(places(line)) @ w == approx([0, 0], abs=1e-9)
    assert book.with_bias(places(arrow))[:2] @ w == approx([0, np.hypot(*w[:2])], abs=1e-9)
    counts = [sum(m[0] == n for m in mistakes) for n in range(1, mistakes[-1][0] + 2)]
    assert only(frame.marks["epochs"], Line).y == counts
    assert diamond(frame, "epochs") == approx([epoch, counts[epoch - 1]])
    assert list(frame.readouts.values()) == approx(
        [*w, book.count_wrong(w, phi, t), len(mistakes), 100]
    )
    assert f"row {row}, in epoch {epoch}. Epoch {len(counts)} has no mistakes" in frame.note
    assert "has not halted" in labs.get("perceptron").at(flipped=10).note


def test_sgd():
    frame = labs.get("sgd").at(eta=0.05, decay=0.8, epochs=12, batch=2, shuffle=True, seed=3)
    phi, t = datasets.plane()
    history = book.train_sgd(phi, t, 0.05, 0.8, 12, np.random.RandomState(3), batch=2)
    w, losses = history[-1], [book.cross_entropy(each, phi, t) for each in history]
    assert_maps(frame.marks["map"], lambda X: book.sigmoid(book.with_bias(X) @ w))
    assert_classes(frame.marks["map"], phi[:, :2], t)
    wrong = (phi @ w > 0) != t
    assert wrong.any() and places(keyed("sgd", frame, "map", "wrong")) == approx(phi[wrong, :2])
    assert places(only(frame.marks["loss"], Line)) == approx(np.c_[range(13), losses])
    for column, label in enumerate(["w₁", "w₂", "bias"]):
        assert keyed("sgd", frame, "weights", label).y == approx(history[:, column])
    assert list(frame.readouts.values()) == approx([*w, wrong.sum(), losses[-1]])
    assert frame.rule.endswith(f"η = *0.05* × *0.8*¹¹ = {0.05 * 0.8**11:.3g}")


def test_a_probability_of_1_has_the_colour_of_class_1():
    (red_at_0, green_at_0, _), (red_at_1, green_at_1, _) = PROBABILITY.rgb[[0, -1]]
    assert green_at_0 > red_at_0 and red_at_1 > green_at_1
    assert (CLASS_0["color"], CLASS_1["color"]) == (GREEN, PINK)


def test_race():
    frame, (phi, t) = labs.get("race").at(flipped=15, epochs=8, seed=2), datasets.plane(15)
    shuffled = np.random.RandomState
    weights = {
        "perceptron": [
            book.train_perceptron(phi, 2 * t - 1, n, shuffled(2))[0] for n in range(1, 9)
        ],
        "SGD": book.train_sgd(phi, t, epochs=8, rng=shuffled(2))[1:],
    }
    for label, by_epoch in weights.items():
        wrong = [book.count_wrong(w, phi, t) for w in by_epoch]
        assert places(keyed("race", frame, "tally", label)) == approx(np.c_[range(1, 9), wrong])
        assert frame.readouts[label.lower()] == wrong[-1]
        assert len(only(frame.marks[label.lower()], Points, colour=None).x) == wrong[-1]
    assert "has not halted" in frame.note and "halted in epoch" in labs.get("race").at().note


def test_losses():
    frame, phi = labs.get("losses").at(slope0=-2, bias0=1, eta=0.5, steps=130), book.with_bias(X)
    for name, label, gradient in [
        ("squared", "squared error", book.squared_loss_gradient),
        ("cross", "cross-entropy", book.cross_entropy_gradient),
    ]:
        path = book.gradient_descent(lambda w, of=gradient: of(w, phi, Y), [-2, 1], 0.5, 130)
        assert places(only(frame.marks[name], Line, colour=INK)) == approx(path)
        assert diamond(frame, name) == approx(path[-1])
        line = keyed("losses", frame, "fit", label)
        assert line.y == approx(book.sigmoid(book.with_bias(line.x) @ path[-1]))
        assert frame.readouts[name] == approx(book.squared_loss(path[-1], phi, Y))
    assert frame.readouts["loss"] == approx(book.cross_entropy(path[-1], phi, Y))


def test_penalty():
    frame, phi = labs.get("penalty").at(lam=0.05, flip4=True), book.with_bias(X)
    t = np.where(np.arange(10) == 3, 1, Y)
    w = book.newton_fit(phi, t, 0.05)
    assert_classes(frame.marks["fit"], np.c_[X, t], t)
    assert places(only(frame.marks["fit"], Points, colour=None)) == approx(np.array([[X[3], 1]]))
    plain, penalty, total = (
        keyed("penalty", frame, "tug", label) for label in ["cross-entropy", "penalty", "their sum"]
    )
    assert total.y == approx([book.penalised_loss([s, w[1]], phi, t, 0.05) for s in total.x])
    assert penalty.y == approx(0.025 * total.x**2) and plain.y == approx(total.y - penalty.y)
    assert diamond(frame, "tug") == approx([w[0], book.penalised_loss(w, phi, t, 0.05)])
    best = only(frame.marks["trail"], Line)
    assert len(best.x) == 16 and best.y == approx([book.newton_fit(phi, t, n)[0] for n in best.x])
    assert "overlap" in frame.note and "separable" in labs.get("penalty").at(flip5=True).note


def test_features():
    frame = labs.get("features").at(degree=2, lam=0.001, seed=4)
    (points, t), (held_out, labels) = datasets.island(100, 4), datasets.island(1000, 99)

    def features(X):
        return book.with_bias(book.standardise(book.powers(X, 2), book.powers(points, 2)))

    w = book.newton_fit(features(points), t, 0.001)
    assert_maps(frame.marks["map"], lambda X: book.sigmoid(features(X) @ w))
    assert_classes(frame.marks["map"], points, t)
    for name, rows, truth in [("training", points, t), ("validation", held_out, labels)]:
        loss, line = (
            book.cross_entropy(w, features(rows), truth),
            keyed("features", frame, "loss", name),
        )
        assert frame.readouts[name] == approx(loss) and places(line)[1] == approx([2, loss])
    assert list(line.x) == [1, 2, 3, 4, 5, 6, 7, 8] and f"{min(line.y):.3f}" in frame.note


def test_threshold():
    frame = labs.get("threshold").at(threshold=0.3, miss=4)
    (training, labels), (fresh, t) = datasets.parts(), datasets.parts(seed=1)
    p = book.sigmoid(book.with_bias(fresh) @ book.newton_fit(book.with_bias(training), labels))
    flagged, faulty = p >= 0.3, t == 1
    corners = {(m.x > 0.3, m.y > 0): m.text for m in frame.marks["piles"] if isinstance(m, Text)}
    assert corners == {
        (True, True): f"{np.sum(flagged & faulty)} hits",
        (False, True): f"{np.sum(~flagged & faulty)} misses",
        (True, False): f"{np.sum(flagged & ~faulty)} false alarms",
        (False, False): f"{np.sum(~flagged & ~faulty)} cleared",
    }
    assert diamond(frame, "roc") == approx([flagged[~faulty].mean(), flagged[faulty].mean()])
    cost = np.sum(flagged & ~faulty) + 4 * np.sum(~flagged & faulty)
    assert diamond(frame, "cost") == approx([0.3, cost])
    assert places(only(frame.marks["cost"], Line, dashed=False))[30] == approx([0.3, cost])
    assert only(frame.marks["cost"], Line, dashed=True).x == approx([0.2, 0.2])
    shares = [np.mean(flagged == faulty), faulty[flagged].mean(), flagged[faulty].mean()]
    assert list(frame.readouts.values()) == approx([*shares, cost])
    assert frame.note.startswith(f"It flags {flagged.sum()} of the 1,000 parts.")


@pytest.mark.parametrize("preset", ["Work mail", "Happy news", "Pitch to George"])
def test_spam(preset):
    mail = labs.get("spam").presets[preset]["mail"]
    frame, (table, t, names) = labs.get("spam").at(mail=mail), datasets.spambase()
    distinct = book.distinct_rows(table)
    rows = distinct[book.split(len(distinct))[0]]
    w = book.newton_fit(book.spam_features(table[rows], table[rows]), t[rows], 0.01)
    words = [name.removeprefix("num") for name in names[:48]]
    measures = [book.measure_mail(text, words) for text in (mail, "")]
    score, empty = book.spam_features(measures, table[rows]) @ w
    assert diamond(frame, "verdict") == approx([score, book.sigmoid(score)])
    bars = [(bar.x[1], bar.colour) for bar in frame.marks["shares"] if isinstance(bar, Area)]
    for row, (bar, label) in enumerate(np.reshape(frame.marks["shares"], (-1, 2))):
        assert np.mean(bar.y) == approx(row) == label.y and np.ptp(bar.y) > 0.5
        assert label.x * bar.x[1] < 0 and label.text.endswith(f"{abs(bar.x[1]):.1f}")
    assert sum(share for share, _ in bars) == approx(score - empty)
    assert all(colour == (PINK if share > 0 else GREEN) for share, colour in bars)
    assert ("blocks" in frame.note) == (book.sigmoid(score) >= 0.9) != ("delivers" in frame.note)


def test_softmax_maps_and_counts_by_the_trained_weights():
    frame, (phi, T) = labs.get("softmax").at(steps=50, lam=0.01), birds("length")
    gradient = partial(book.softmax_gradient, phi=phi, T=T, lam=0.01)
    W = book.gradient_descent(gradient, np.zeros((3, 3)), 3, 50)[-1]
    x, y = np.meshgrid(*[np.linspace(-3, 3, 61)] * 2)
    likeliest = (np.c_[x.ravel(), y.ravel(), np.ones(x.size)] @ W).argmax(axis=1)
    assert only(frame.marks["map"], Raster).values.ravel().tolist() == likeliest.tolist()
    for line in [mark for mark in frame.marks["map"] if isinstance(mark, Segments)]:
        p = np.sort(book.softmax(book.with_bias(np.c_[line.x.ravel(), line.y.ravel()]) @ W))
        is_border = line.width > 1
        assert p[:, -1] == approx(p[:, -2] if is_border else 0.9, abs=0.05)
    assert frame.readouts["wrong"] == np.sum(T[range(len(T)), (phi @ W).argmax(axis=1)] == 0)
    assert frame.readouts["size"] == approx(np.linalg.norm(W[:2]))


def test_newton():
    frame, phi = labs.get("newton").at(eta=0.3, steps=160), book.with_bias(HOURS)
    lowest = book.cross_entropy(book.newton_fit(phi, PASSED), phi, PASSED)
    by_newton = places(keyed("newton", frame, "surface", "Newton"))
    steps = [book.newton_step(w, phi, PASSED) for w in by_newton[:-1]]
    assert by_newton == approx(np.array([[0, 0], *steps]))
    assert f"Newton's method reached the bottom in {len(steps)} steps" in frame.note
    walk = book.gradient_descent(
        lambda w: book.cross_entropy_gradient(w, phi, PASSED), [0, 0], 0.3, 160
    )
    losses = np.array([book.cross_entropy(w, phi, PASSED) for w in walk])
    assert places(only(frame.marks["surface"], Line, colour=ORANGE)) == approx(walk)
    assert keyed("newton", frame, "gaps", "descent").y == approx(losses - lowest)
    assert frame.readouts == approx({"newton": lowest, "descent": losses[-1]})
    assert "It has not reached the bottom" in frame.note


@pytest.mark.parametrize(
    ("flipper", "bill", "species"), [(-1, -1, 0), (-0.5, 1.2, 1), (1.3, 0.6, 2)]
)
def test_softmax(flipper, bill, species):
    frame = labs.get("softmax").at(flipper=flipper, bill=bill)
    bars = [mark for mark in frame.marks["chances"] if isinstance(mark, Area)]
    heights, colours = [max(bar.y) for bar in bars], [bar.colour for bar in bars]
    assert sum(heights) == approx(1) and np.argmax(heights) == species
    assert [np.mean(bar.x) for bar in bars] == approx([0, 1, 2])
    assert colours == [style["color"] for style in (CLASS_0, CLASS_1, CLASS_2)]
    assert f"most likely {['Adelie', 'Chinstrap', 'Gentoo'][species]}." in frame.note
    regions = only(frame.marks["map"], Raster)
    band = regions.scale.bands(regions.values[round((bill + 3) * 10), round((flipper + 3) * 10)])
    assert regions.scale.colours[band] == colours[species]
    assert diamond(frame, "map") == approx([flipper, bill])
    assert frame.readouts["likeliest"] == max(heights)


def test_effects():
    wells, frame = datasets.wells(), labs.get("effects").at(interaction=True, metres=40, years=9)

    def features(metres, level, years):
        return book.with_bias(np.c_[metres, level + 0 * metres, years + 0 * metres, metres * years])

    phi = features(wells["distance"], wells["arsenic"], wells["education"])
    w = book.newton_fit(phi, wells["switch"])
    *lines, ends = frame.marks["log-odds"]
    for line, years in zip([*lines, ends], [0, 12, 9, 9], strict=True):
        assert line.y == approx(features(line.x, 1.3, years) @ w)
    for straight, bent in zip(frame.marks["log-odds"], frame.marks["probability"], strict=True):
        assert bent.y == approx(book.sigmoid(straight.y))
    before, after = book.sigmoid(ends.y)
    odds = after / (1 - after) / (before / (1 - before))
    assert list(ends.x) == [40, 140]
    assert list(frame.readouts.values()) == approx([before, after, after / before, odds])


def test_sampling():
    frame = labs.get("sampling").at(n=300, slope=0.2, seed=4)
    catches, misses, _ = frame.marks["intervals"]
    assert np.all(np.prod(catches.y - 0.2, axis=1) < 0) and np.all(np.prod(misses.y - 0.2, 1) > 0)
    order = np.argsort(np.r_[catches.x[:, 0], misses.x[:, 0]])
    ends = np.vstack([catches.y, misses.y])[order]
    slopes = ends.mean(axis=1)
    expected = {
        "spread": slopes.std(),
        "error": np.median(np.diff(ends)) / 3.92,
        "caught": len(catches.y) / 2,
        "significant": np.sum(np.prod(ends, axis=1) > 0) / 2,
    }
    assert frame.readouts == approx(expected, rel=1e-4)
    drawn = [np.polyfit(line.x, book.log_odds(line.y), 1)[0] for line in frame.marks["curves"]]
    assert drawn == approx([*slopes[:20], 0.2])
    bars = only(frame.marks["slopes"], Area)
    heights = np.histogram(slopes, bars.x[::2])[0]
    assert bars.y[1:-1:2] == approx(heights / heights.max())


def test_residuals():
    wells, frame = datasets.wells(), labs.get("residuals").at(power=0, bins=8)
    phi = book.with_bias(np.c_[wells["distance"], np.log(wells["arsenic"]), wells["education"]])
    t = wells["switch"]
    w = book.newton_fit(phi, t)
    x, said, happened, error, _ = book.binned(wells["arsenic"], book.sigmoid(phi @ w), t, 8)
    (line, dots), (band, gaps, rings) = frame.marks["shares"], frame.marks["residuals"]
    assert np.array([line.x, line.y, dots.y, gaps.y]) == approx(
        np.array([x, said, happened, happened - said])
    )
    assert band.y[:8] == approx(1.96 * error, rel=1e-4)
    assert rings.x == approx(x[np.abs(happened - said) > 1.96 * error])
    loss = book.point_losses(book.held_out_scores(phi, t), t).mean()
    assert diamond(frame, "loss") == approx([0, loss])
    assert list(frame.readouts.values()) == approx([3878.154 / 6040, loss, 3878.154 + 8])


@pytest.mark.parametrize("power", [-2, 0, 2])
@pytest.mark.parametrize("knots", [0, 20])
def test_residuals_stay_on_their_axes(power, knots):
    lab = labs.get("residuals")
    frame = lab.at(power=power, knots=knots, bins=40)
    for panel in lab.panels:
        assert all(panel.holds(mark.x, mark.y).all() for mark in frame.marks[panel.name])


def test_hospitals():
    frame = labs.get("hospitals").at(tested="switzerland", threshold=0.3)
    curve = only(frame.marks["roc"], Line)
    assert frame.readouts["auc"] == approx(np.trapezoid(curve.y, curve.x)) == approx(0.7385, 1e-4)
    assert diamond(frame, "roc")[1] == frame.readouts["recall"]
    assert np.hypot(*(np.c_[curve.x, curve.y] - diamond(frame, "roc")).T).min() == approx(0)
    texts = [mark for mark in frame.marks["calibration"] if isinstance(mark, Text)]
    ill, everyone = np.array([text.text.split("/") for text in texts], int).T
    dots = only(frame.marks["calibration"], Points)
    assert (ill.sum(), everyone.sum()) == (109, 117) and dots.y == approx(ill / everyone)
    assert dots.x @ everyone / 117 == approx(0.6934, abs=1e-4)
    assert np.all(np.abs(dots.x - [text.x for text in texts]) < 0.1)
