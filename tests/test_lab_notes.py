"""Each sentence of each lab's note, against a plain statement of its meaning.

A seeded sweep runs every lab. For each, a function works the facts out again, with no code of the
labs', and gives each sentence's pattern with a test of it. A sentence that no pattern matches
fails.
"""

import itertools
import math
import random
import re
from functools import cache, partial

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog, minimize
from test_labs import random_points

import logitbook as book
from logitbook import datasets, labs
from logitbook.labs.engine import Choice, Slider, Toggle, regions
from logitbook.labs.landscape import GROUND

TEN, HOURS = datasets.ten_points(), datasets.hours_of_study()
WELLS = datasets.wells()
BOOKS = {"ten": TEN, "hours": HOURS, "five": datasets.five_points()}
BOOKS["centred"] = HOURS[0] - HOURS[0].mean(), HOURS[1]
BOOKS["standardised"] = BOOKS["centred"][0] / HOURS[0].std(), HOURS[1]
MAILS = ["", "Hallo, wie geht es dir?", "迷惑メール", "george hp", "FREE MONEY $$$ remove!!! " * 50]
N = r"([-+−]?[\d,]+(?:\.\d+)?(?:e[-−]\d+)?)"  # a number, which its test is given


def points_of(s, otherwise=None):
    return tuple(map(np.array, s.get("data") or otherwise or BOOKS[s["dataset"]]))


def separable(x, y):
    return x[y == 0].max() < x[y == 1].min() or x[y == 1].max() < x[y == 0].min()


def rises(heights, what, step="step"):
    ups, steps = np.sum(np.diff(heights) > 1e-9), len(heights) - 1
    return {
        rf"The {what} rose in {N} of the {N} {step}s\.": lambda k, n: (
            (k, n) == (ups, steps) and n > 1
        ),
        rf"The {what} (?:never rose|did not rise)\.": lambda: ups == 0,
        rf"The {what} rose\.": lambda: ups == steps == 1,
    }


def course(path, heights, what, on_map):
    ups = [k for k in range(1, len(path)) if heights[k] > heights[k - 1] + 1e-9]
    moves = np.diff(path, axis=0)
    turns = sum(p @ q < 0 and math.hypot(*q) > 1e-3 for p, q in itertools.pairwise(moves))
    left = next((k for k, place in enumerate(path) if not on_map(*place)), None)

    def leaves(flung, returns):
        return lambda k: (
            k == left and (math.hypot(*moves[left - 1]) > 5, on_map(*path[-1])) == (flung, returns)
        )

    return {
        **rises(heights, what),
        rf"It swung to and fro: the {what} rose in {N} of the {N} steps, last at step {N}\.": (
            lambda k, n, last: (k, n, last) == (len(ups), len(moves), ups[-1]) and min(k, turns) > 2
        ),
        rf"It doubled back {N} times, and the {what} (?:never rose|rose in {N} of .*)\.": (
            lambda k, up=0: (k, up) == (turns, len(ups))
        ),
        # The last digit of a height depends on the order of a sum.
        r"It went downhill at every step\.": lambda: np.diff(heights).max() < 1e-14,
        **{
            rf"Step {N} {verb} it off the map{back}\.": leaves(verb == "flung", bool(back))
            for verb in ["flung", "took"]
            for back in ["", ", and it came back"]
        },
    }


def lowest_of(height):
    """On the map, from the best of a coarse grid."""
    start = min(itertools.product(np.linspace(-10, 10, 21), repeat=2), key=height)
    return minimize(height, start, bounds=[(-11.5, 11.5)] * 2).fun


def descent_over(height, path, what, reach=10.5):
    heights, end = [height(place) for place in path], path[-1]
    slope = math.hypot(*((height(end + d) - height(end - d)) / 2e-5 for d in 1e-5 * np.eye(2)))

    def is_bottom():
        first = {"initial_simplex": [end, end + (0.005, 0), end + (0, 0.005)]}
        options = {**first, "xatol": 1e-4, "fatol": 1e-13}
        return math.dist(minimize(height, end, method="Nelder-Mead", options=options).x, end) < 0.02

    return {
        **course(path, heights, what, lambda a, b: max(abs(a), abs(b)) <= reach),
        r"It has reached the bottom of its valley\.": (
            lambda: is_bottom() and heights[-1] < lowest_of(height) + 2e-3
        ),
        r"It has ended in a false minimum: .*": (
            lambda: is_bottom() and heights[-1] > lowest_of(height) + 5e-4
        ),
        r"It has ended on a plateau: .*": (
            lambda: slope < 0.0101 and heights[-1] > lowest_of(height) + 0.09
        ),
        r"It has not settled\.": lambda: slope > 5e-6,
    }


def curve(s):
    left, right = book.curve(np.array([-0.01, 0.01]), s["a"], s["b"])
    low, high = {"ten": (-2.6, 2.6), "hours": (0, 6)}[s["dataset"]]
    return {
        r"The curve rises .*": lambda: left < right,
        r"The curve falls .*": lambda: left > right,
        r"With a = 0 .*": lambda: left == right,
        r"Its midpoint is outside the picture\.": (
            lambda: np.prod(book.curve(np.array([low, high]), s["a"], s["b"]) - 0.5) > 0
        ),
    }


def landscape(s):
    def is_level(level):
        """Its outline, where that is not the edge of the map, has one error all along."""
        outline, _ = regions(GROUND.heights, [level])
        a, b = (21 * outline[np.abs(outline - 0.5).max(axis=1) < 0.499] - 10.5).T
        return not len(a) or book.error_surface(*TEN, a[None], b[None]) == approx(level, abs=0.005)

    return {
        r"Each thin line .*": lambda: all(map(is_level, [0.1, 0.4, 0.8])),
        r"From straight above, .*": lambda: s["tilt"] == 90,
    }


def surface(s):
    x, y = points_of(s)
    residuals = y - book.curve(x, s["a"], s["b"])

    def sheer():
        """Each place for a step, with each value that a point right on it could be given."""
        return min(
            np.mean((y - np.where(x == cut, y[x == cut].mean(), way * x > way * cut)) ** 2)
            for cut in x
            for way in (-1, 1)
        )

    lowest = partial(lowest_of, lambda w: book.squared_error(x, y, *w))
    return {
        rf"The longest residual is {N}, at x = {N}\.": lambda r, at: (
            abs(r) == approx(np.abs(residuals).max(), abs=0.006)
            and np.any((abs(x - at) < 0.006) & (abs(residuals - r) < 0.006))
        ),
        r"The points are separable, .*": lambda: separable(x, y),
        r"The classes overlap, and the valley has a bottom\.": lambda: lowest() < sheer(),
        rf"The classes overlap, but a sheer step has an error of {N}, .*": lambda error: (
            not separable(x, y) and error == approx(sheer(), rel=0.01) and lowest() > error - 1e-3
        ),
        r"The valley may have no bottom\.": lambda: not separable(x, y),
    }


def descent(s):
    x, y = points_of(s)
    error = partial(book.squared_error.__wrapped__, x, y)
    path = book.descend(error, s["a0"], s["b0"], s["alpha"], s["beta"], s["steps"])
    low, high = (1e-4, 1.3) if s["dataset"] == "ten" else (0.125, 0.9)
    return {
        **descent_over(lambda w: error(*w), path, "error"),
        r"The points are separable, .*": lambda: separable(x, y),
        r"The error goes beyond .*": lambda: not all(low <= error(*w) <= high for w in path),
    }


def losses(s):
    """A line of the note for each loss."""
    x, t = points_of(s)
    on = {"phi": book.with_bias(x), "t": t}
    return [
        descent_over(
            partial(loss.__wrapped__, **on),
            book.gradient_descent(
                partial(gradient.__wrapped__, **on), [s["slope0"], s["bias0"]], s["eta"], s["steps"]
            ),
            "loss",
            11.5 if s["dataset"] == "five" else 10.5,
        )
        for loss, gradient in [
            (book.squared_loss, book.squared_loss_gradient),
            (book.cross_entropy, book.cross_entropy_gradient),
        ]
    ]


def newton(s):
    x, t = points_of(s)
    phi, start = book.with_bias(x), np.array([s["slope0"], s["bias0"]])
    least = book.cross_entropy(book.newton_fit(phi, t), phi, t)
    by_newton = [start]
    try:
        while len(by_newton) <= s["steps"] and np.abs(by_newton[-1]).max() < 1e6:
            by_newton.append(book.newton_step(by_newton[-1], phi, t))
    except np.linalg.LinAlgError:
        by_newton.append(np.full(2, 1e9))
    gradient = partial(book.cross_entropy_gradient.__wrapped__, phi=phi, t=t)
    by_descent = book.gradient_descent(gradient, start, s["eta"], s["steps"])

    def gaps(path):
        return np.array([book.cross_entropy.__wrapped__(w, phi, t) - least for w in path])

    def arrives(path):
        return lambda k: gaps(path)[int(k)] < 1.01e-12 and np.all(gaps(path)[: int(k)] > 0.99e-12)

    def run(path):
        return course(path, gaps(path), "loss", lambda m, c: -2.2 <= m <= 5.2 and -8.3 <= c <= 4.3)

    usable = np.array([w for w in by_newton if np.abs(w).max() < 1e6])
    return [
        {
            **run(usable),
            rf"Newton's method reached the bottom in {N} steps?\.": arrives(usable),
            # It may see one step beyond the last on show.
            rf"Newton's method diverged at step {N}: .*": lambda k: (
                k == len(usable) and gaps(usable)[-1] > 1
            ),
            r"Newton's method has not finished\.": lambda: gaps(usable)[-1] > 1e-12,
        },
        {
            **run(by_descent),
            rf"It reached the bottom in {N} steps?\.": arrives(by_descent),
            r"It has not reached the bottom\.": lambda: gaps(by_descent)[-1] > 0.99e-12,
        },
    ]


def plane_of(s):
    phi, t = datasets.plane(s.get("flipped", 0))
    X, t = points_of(s, (phi[:, :2], t))
    return book.with_bias(X), t


def shuffler(s):
    return np.random.RandomState(s["seed"]) if s.get("shuffle", True) else None


def perceptron(s):
    phi, t = plane_of(s)
    final, mistakes, _ = book.train_perceptron(phi, 2 * t - 1, 50, shuffler(s))
    epoch, row, w = mistakes[: s["update"]][-1]
    last = mistakes[-1][0]
    sides = np.sign(book.with_bias([*itertools.product([-3, 3], repeat=2)]) @ w)
    return {
        rf"Update {N} of {N}: a miss on row {N}, in epoch {N}\.": lambda *said: (
            said == (min(s["update"], len(mistakes)), len(mistakes), row, epoch)
        ),
        rf"Epoch {N} has no mistakes, .*": lambda k: (
            k == last + 1 and not book.count_wrong(final, phi, t)
        ),
        r"The run has not halted, .* 50 epochs\.": lambda: last == 50,
        r"Both weights are 0, .*": lambda: w[0] == w[1] == 0,
        r"The line is outside the picture\.": lambda: len(set(sides)) == 1,
    }


def sgd(s):
    phi, t = plane_of(s)
    start = np.random.RandomState(s["seed"]).randn(3) * (s["start"] == "random")
    path = book.train_sgd(phi, t, s["eta"], s["decay"], s["epochs"], shuffler(s), start, s["batch"])
    loss, move = (
        np.array([book.cross_entropy(w, phi, t) for w in path]),
        abs(path[-1] - path[-2]).max(),
    )
    return {
        **rises(loss, "loss", "epoch"),
        r"The rate has decayed to under a hundredth .*": lambda: (
            s["decay"] ** (s["epochs"] - 1) < 0.01
        ),
        rf"In the last epoch a weight moved by {N}, .*": lambda by: by == approx(move, rel=0.06),
        r"In the last epoch no weight moved by even a millionth\.": lambda: move < 1e-6,
        r"A line goes beyond .*": lambda: (
            loss.min() < 0.001 or loss.max() > 5 or path.min() < -30 or path.max() > 100
        ),
    }


def race(s):
    phi, t = plane_of(s)
    trained = [
        book.train_perceptron(phi, 2 * t - 1, n, shuffler(s)) for n in range(1, s["epochs"] + 1)
    ]
    by_sgd = book.train_sgd(phi, t, epochs=s["epochs"], rng=shuffler(s))[1:]
    wrong = [
        [book.count_wrong(w, phi, t) for w in run] for run in ([w for w, *_ in trained], by_sgd)
    ]
    halts = [halted for *_, halted in trained]

    def ranges(first, *said):
        later = [counts[int(first) - 1 :] for counts in wrong]
        return [*said] == [end for counts in later for end in sorted({min(counts), max(counts)})]

    return {
        rf"The perceptron halted in epoch {N}\.": lambda k: halts.index(True) + 1 == k,
        r"The perceptron has not halted\.": lambda: not any(halts),
        rf"From epoch {N} on it had {N}(?: to {N})? wrong, and SGD {N}(?: to {N})?\.": ranges,
    }


def features(s):
    training, fresh = points_of(s, datasets.island(100, s["seed"])), datasets.island(1000, 99)

    @cache
    def at(degree):
        def phi(X):
            return book.with_bias(
                book.standardise(book.powers(X, degree), book.powers(training[0], degree))
            )

        w = book.newton_fit(phi(training[0]), training[1], s["lam"])
        return [book.cross_entropy(w, phi(X), t) for X, t in (training, fresh)]

    def excess():
        """Over the loss of the rule that the island's docstring gives, on each set."""
        scores = [(4 - np.sum(X**2, axis=1), t) for X, t in (training, fresh)]
        return np.subtract(
            at(s["degree"]), [np.mean(np.logaddexp(0, z) - t * z) for z, t in scores]
        )

    return {
        r"It does well: .* within 0.05 .*": lambda: excess()[1] < 0.05,
        r"It underfits: .*": lambda: excess().min() > 0.05,
        r"It overfits: .*": lambda: excess()[0] < 0 and excess()[1] > 0.05,
        r"On fresh points it does worse .*": lambda: excess()[1] > 0.05,
        r"The validation points are still the island's, .*": lambda: s["data"],
        r"The bias is not penalised, .*": lambda: not np.ptp(training[1]),
        rf"At this λ, .* of any degree is {N}\.": lambda least: (
            least == approx(min(at(degree)[1] for degree in range(1, 9)), abs=6e-4, rel=1e-5)
        ),
        r"A line goes beyond .*": lambda: max(max(at(degree)) for degree in range(1, 9)) > 6,
    }


def penalty(s):
    x, t = TEN[0], np.abs(TEN[1] - [s[f"flip{k}"] for k in range(1, 11)])
    loss = partial(book.cross_entropy, phi=book.with_bias(x), t=t)
    return {
        r"The classes are separable: .*": lambda: separable(x, t),
        rf"The classes overlap: .* would stop at {N}\.": lambda slope: (
            not separable(x, t) and slope == approx(minimize(loss, [0, 0]).x[0], abs=0.01)
        ),
        r"(?:Every label is the same|The bias is not penalised).*": lambda: not np.ptp(t),
    }


def slope(s):
    error = partial(book.squared_error, *TEN, b=1)
    method, a, h = getattr(book, f"{s['method']}_difference"), s["a"], s["h"]

    def gap(h):
        return abs(method(error, a, h) - book.exact_slope(*TEN, a, 1))

    others = {each: max(gap(each), 1e-13) for each in np.logspace(-16, 0.5, 34)}
    better = [each for each in others if others[each] <= gap(h) / 10]
    return {
        r"The two errors are the same .*": lambda: method(error, a, h) == 0,
        r"This is about as good .*": lambda: len(better) <= 1,
        r"h is too small: .*": lambda: max(better) > h and h < 1e-4,
        r"The curve bends .*": lambda: min(better) < h and h > 1e-9,
        rf"The estimate is off by {N}\.": lambda by: by == approx(gap(h), rel=0.06),
        r"The gap is smaller than .*": lambda: gap(h) < 1e-13,
    }


def starts(s):
    error = partial(book.error_surface.__wrapped__, *TEN)
    a, b = np.meshgrid(*[np.linspace(-1, 1, 201) * int(s["reach"])] * 2)
    good = np.sum(error(*book.descend(error, a, b, s["alpha"], s["beta"], 100)[-1]) < 0.05)
    return {
        rf"{N} of 40,401 starts have .* 0.05 after 100 steps\.": lambda k: (
            k == approx(good, rel=0.01)
        )
    }


def threshold(s):
    (X, t), (fresh, _) = datasets.parts(), datasets.parts(seed=1)
    p = book.sigmoid(book.with_bias(fresh) @ book.newton_fit(book.with_bias(X), t))
    return {
        rf"It flags {N} of the 1,000 parts\.": lambda k: k == np.sum(p >= s["threshold"]),
        r"It flags nothing, .*": lambda: p.max() < s["threshold"],
        # There, flagging a part and passing it cost the same on average.
        rf"These costs call for a threshold of {N}\.": lambda at: (
            at * s["miss"] == approx(1 - at, abs=0.006)
        ),
    }


@cache
def spam_filter(blind):
    table, t, names = datasets.spambase()
    distinct = book.distinct_rows(table)
    rows, words = (
        distinct[book.split(len(distinct))[0]],
        [n.removeprefix("num") for n in names[:48]],
    )
    own = ["george", "hp", "hpl", "650", "857", "415", "85"] * blind
    labels = np.array([*words, *";([!$#", "mean CAPS", "longest CAPS", "total CAPS"])
    used = ~np.isin(labels, own)
    phi = partial(book.spam_features, reference=table[rows][:, used])
    w = book.newton_fit(phi(table[rows][:, used]), t[rows], 0.01)
    return labels[used], lambda mail: phi([book.measure_mail(mail, words)[used]])[0] * w


def spam(s):
    labels, terms = spam_filter(s["blind"])
    p, known = book.sigmoid(terms(s["mail"]).sum()), set(labels[:-9])
    shares = (terms(s["mail"]) - terms(""))[:-1]
    found = known & set(re.findall("[a-z0-9]+", s["mail"].lower()))

    def pushes(way):
        index = (way * shares).argmax()
        return lambda by: way * by > 0 and by == approx(shares[index], abs=0.051)

    def named(way):
        return re.escape(labels[(way * shares).argmax()])

    return {
        r"The filter blocks it, at a threshold of 0.9\.": lambda: p >= 0.9,
        r"The filter delivers it, at a threshold of 0.9\.": lambda: p < 0.9,
        rf"It found {N} of the {N} English words that it knows\.": lambda *said: (
            said == (len(found), len(known))
        ),
        rf"It found none of the {N} .* means little\.": lambda n: not found and n == len(known),
        rf"“{named(1)}” pushes most towards spam \({N}\)\.": pushes(1),
        rf"“{named(-1)}” pushes most away from spam \({N}\)\.": pushes(-1),
        r"It learned from mail of 1999: .*": lambda: "1999" in labels,
        r"The picture is cut off .*": lambda: (
            abs(terms(s["mail"]).sum()) > 12 or abs(shares).max() > 8
        ),
    }


def softmax(s):
    table = datasets.penguins()
    X = np.column_stack([table["flipper_length_mm"], table[f"bill_{s['measure']}_mm"]])
    X, species = X[~np.isnan(X[:, 0])], table["species"][~np.isnan(X[:, 0])]
    phi, names = book.with_bias(book.standardise(X, X)), np.unique(species)
    T = 1.0 * (species[:, None] == names)
    gradient = partial(book.softmax_gradient.__wrapped__, phi=phi, T=T, lam=s["lam"])
    path = book.gradient_descent(gradient, np.zeros((3, 3)), 3, s["steps"] + 100)
    W, gentoo = path[s["steps"]], 2 * T[:, 2] - 1
    likeliest = names[([s["flipper"], s["bill"], 1] @ W).argmax()]
    return {
        **{
            rf"The new bird is most likely {name}\.": partial(np.equal, name, likeliest)
            for name in names
        },
        r"The weights have settled\.": lambda: np.abs(path[-1] - W).max() < 0.005,
        r"The weights are still moving\.": lambda: np.abs(path[s["steps"] + 1] - W).max() > 1e-5,
        r"A line separates the Gentoos, .*": lambda: (
            not s["lam"] and book.train_perceptron(phi, gentoo)[2]
        ),
    }


def about_the_points(s):
    inputs, labels = points_of(s)
    return {
        r"There are no points\.|Add some, .*": lambda: not len(labels),
        r"All the points are of one class\.": lambda: len(set(labels)) == 1,
        r"A lab holds at most 200 points, .*": lambda: len(labels) == 200,
        rf"The picture leaves out {N} of the points\.": lambda k: k == np.sum(np.abs(inputs) > 20),
    }


# Each lab's facts, how many random settings it gets, and those that chance would seldom reach.
XOR = [[-1, -1], [1, -1], [1, 1], [-1, 1]], [1, 0, 1, 0]
HARD = {"dataset": "hours"}


def wells_fit(*columns):
    phi = book.with_bias(np.column_stack(columns))
    return phi, book.newton_fit(phi, WELLS["switch"])


def effects(s):
    def columns(metres, level, years):
        wanted = [True, s["arsenic"], s["education"] or s["interaction"], s["interaction"]]
        return list(itertools.compress([metres, level, years, metres * years], wanted))

    _, w = wells_fit(*columns(WELLS["distance"], WELLS["arsenic"], WELLS["education"]))

    def scores(level, years):
        return np.array([[*columns(s["metres"] + d, level, years), 1] for d in (0, 100)]) @ w

    before, after = 100 * book.sigmoid(scores(s["level"], s["years"]))
    is_common = np.diff(scores(1, 0)) == approx(np.diff(scores(4, 12)))
    here = r"Here, 100 m more {} the probability by " + rf"{N} points\."
    return {
        here.format("lowers"): lambda k: k == approx(before - after, abs=0.051),
        here.format("raises"): lambda k: k == approx(after - before, abs=0.051),
        r"The odds ratio depends on the education\.": lambda: not is_common,
        r"This model gives every household the same odds ratio\.": lambda: is_common,
        rf"Of the households in the data, just {N} had as far to go\.": lambda k: (
            k == np.sum(WELLS["distance"] >= s["metres"] + 100)
        ),
    }


def sampling(s):
    rng, slopes, errors = np.random.RandomState(s["seed"]), [], []
    for _ in range(200):
        x = rng.randn(s["n"])
        t = 1.0 * (rng.rand(s["n"]) < book.sigmoid(s["slope"] * x))
        if np.ptp(t) and not separable(x, t):
            w = book.newton_fit(book.with_bias(x), t)
            slopes.append(w[0])
            errors.append(book.standard_errors(w, book.with_bias(x))[0])
    slopes = np.array(slopes)
    misses = np.sum(book.p_value((slopes - s["slope"]) / errors) < 0.05)
    return {
        rf"The truth is outside {N} of the {N} intervals\.": lambda k, n: (
            (k, n) == (misses, len(slopes))
        ),
        rf"No best fit was found for {N} samples?, .*": lambda k: k == 200 - len(slopes),
        rf"The axis is too short for {N} slopes?\.": lambda k: (
            k == np.sum((slopes < -1.5) | (slopes > 5))
        ),
    }


def residuals(s):
    x = WELLS["arsenic"] ** s["power"] if s["power"] else np.log(WELLS["arsenic"])
    knots = np.quantile(x, np.linspace(0, 1, s["knots"] + 2)[1:-1])
    phi, w = wells_fit(WELLS["distance"], WELLS["education"], book.linear_spline(x, knots))
    table = book.binned(WELLS["arsenic"], book.sigmoid(phi @ w), WELLS["switch"], s["bins"])
    too_high, sizes = 100 * (table[1] - table[2]), np.abs(table[1] - table[2]) / table[3]

    def worst(sign):
        expected = [sign * too_high[sizes.argmax()], sizes.max()]
        return lambda *said: said == approx(expected, abs=0.051)

    in_the_worst = (
        rf"In the worst, the model is {N} points too {{}}, which is {N} standard errors\."
    )
    return {
        rf"Of the {N} bins, {N} (?:is|are) outside the band\.": lambda n, k: (
            (n, k) == (len(sizes), np.sum(sizes > 1.96))
        ),
        in_the_worst.format("high"): worst(1),
        in_the_worst.format("low"): worst(-1),
    }


def hospitals(s):
    heart = datasets.heart()
    phi, t = book.heart_features(heart), 1.0 * (heart["disease"] == "yes")
    names = np.array([name.lower().replace(" ", "_") for name in heart["hospital"]])
    whole, here = ~np.isnan(phi).any(axis=1), names == s["tested"]
    training = whole & ~here & [s[name] for name in names]
    if not training.any():
        return {r"Nothing is left to train on, .*": lambda: True}
    signed = (2 * t - 1)[training, None] * phi[training]
    # A direction that helps some patients and harms none is a separation.
    if linprog(-signed.sum(axis=0), -signed, np.zeros(len(signed)), bounds=(-1, 1)).fun < -1e-6:
        return {r"Some of these training patients can be separated, .*": lambda: True}
    p = book.sigmoid(phi[whole & here] @ book.newton_fit(phi[training], t[training]))
    t, flagged = t[whole & here], p >= s["threshold"]
    counts = flagged @ t, t.sum(), flagged @ (1 - t), (1 - t).sum()
    title = heart["hospital"][here][0]
    return {
        rf"It learned from {N} patients\.": lambda n: n == training.sum(),
        rf"In {title} it flags {N} of the {N} who were ill, and {N} of the {N} who were not\.": (
            lambda *said: said == counts
        ),
        rf"It expects {N}% to be ill, and {N}% were\.": lambda *said: (
            said == approx([100 * p.mean(), 100 * t.mean()], abs=0.5)
        ),
        rf"With only {N} in one class, the AUC is rough\.": lambda k: k == min(counts[1::2]),
        r"There is no precision\.": lambda: not flagged.any(),
    }


SWEEPS = {
    "curve": (curve, 40, [{"data": ([0, 50], [0, 1])}]),
    "landscape": (landscape, 3, []),
    "surface": (surface, 40, []),
    "descent": (descent, 60, [
        *(HARD | {"alpha": a, "beta": b} for a, b in [(2, 50), (12, 0.5), (20, 2), (30, 30)]),
        {"data": ([-2, -1, 0, 1, 2.5], [0, 1, 0, 1, 0]), "steps": 1},
    ]),
    "losses": (losses, 40, []),
    "newton": (newton, 40, [{"steps": steps} for steps in range(1, 12)]),
    "perceptron": (perceptron, 30, [{"data": XOR, "update": update} for update in range(1, 9)]),
    "sgd": (sgd, 25, [
        {"epochs": 1, "eta": 10, "data": XOR},
        {"eta": 10, "decay": 1, "data": ([[-2, 0], [2, 0]], [0, 1])},
    ]),
    "race": (race, 5, [{"epochs": 30}]),
    "features": (features, 20, [{"degree": 1, "seed": 1}]),
    "penalty": (penalty, 20, [{f"flip{k}": True for k in range(1, 6)}]),
    "slope": (slope, 80, [{"h": 1e-16}]),
    "starts": (starts, 0, []),
    "threshold": (threshold, 20, []),
    "spam": (spam, 12, [{"mail": mail, "blind": True} for mail in MAILS]),
    "softmax": (softmax, 8, []),
    "effects": (effects, 40, [{"interaction": True, "years": 17}]),
    "sampling": (sampling, 6, [{"n": 10, "slope": 3}]),
    "residuals": (residuals, 12, []),
    "hospitals": (hospitals, 60, [{"threshold": 1}]),
}  # fmt: skip


def random_value(control, rng):
    if isinstance(control, Slider):
        forth, back = (math.log, math.exp) if control.log else (float, float)
        value = back(rng.uniform(forth(control.low), forth(control.high)))
        return round(value) if control.whole else value
    options = control.options if isinstance(control, Choice) else MAILS
    return rng.choice([False, True] if isinstance(control, Toggle) else [*options])


def sweep(lab):
    _, count, rare = SWEEPS[lab.name]
    rng = random.Random(0)
    yield from [{}, *rare, *(lab.presets.values() if count else [])]
    for index in range(count):
        changes = {control.name: random_value(control, rng) for control in lab.controls}
        if lab.data and index % 2:
            size = {1: 0, 3: 1, 5: 200}.get(index, rng.randint(2, 12))
            changes["data"] = random_points(lab, changes, size, seed=index)
        yield changes


def numbers(match):
    return [float(n.replace(",", "").replace("−", "-")) for n in match.groups() if n]


@pytest.mark.parametrize("name", labs.names())
def test_every_sentence_is_true(name):
    assert name in SWEEPS, f"Say here what the sentences of the {name} lab mean."
    lab, notes = labs.get(name), set()
    for changes in sweep(lab):
        s, note = lab.settings(**changes), lab.at(**changes).note
        is_blank = s.get("data") == ((), ()) and lab.data.needed
        meanings = {} if is_blank else SWEEPS[name][0](s)
        lines = meanings if isinstance(meanings, list) else [meanings]
        for line, tests in zip(note.split("\n"), lines, strict=True):
            tests |= about_the_points(s) if s.get("data") else {}
            bare = re.sub(r"(Squared error|Cross-entropy|Descent): ", "", line)
            for sentence in re.split(r"(?<=\.) (?=[A-Z“])", bare):
                found = [
                    (m, test) for each, test in tests.items() if (m := re.fullmatch(each, sentence))
                ]
                assert found, f"At {changes}, nothing bears out: {sentence}"
                assert found[0][1](*numbers(found[0][0])), (
                    f"At {changes}, this is false: {sentence}"
                )
        notes.add(note)
    assert len(notes) > 1 or name == "starts"


@pytest.mark.parametrize(
    ("lab", "changes", "said", "unsaid"),
    [
        *(
            ("descent", HARD | {"alpha": a, "beta": b}, "swung to and fro", "downhill")
            for a, b in [(2, 50), (12, 0.5), (20, 2)]
        ),
        ("descent", HARD | {"alpha": 30, "beta": 30}, "flung it off the map", "came back"),
        ("descent", {"a0": 5, "b0": 5}, "on a plateau", "swung"),
        ("descent", {"dataset": "centred"}, "reached the bottom", "not settled"),
        ("newton", {"steps": 8}, "downhill at every step", "swung"),
        ("slope", {"h": 1e-8}, "as good as this method gets", "panel"),
        ("sgd", {}, "under a hundredth", "rose in"),
        ("sgd", {"eta": 10, "decay": 1}, "The loss rose in", "hundredth"),
        ("sgd", {"epochs": 1, "eta": 10, "data": XOR}, "The loss rose.", "1 of the 1"),
        ("losses", {}, "on a plateau", "minimum"),
        ("losses", {"dataset": "five", "eta": 0.01}, "not settled", "off the map"),
        ("losses", labs.get("losses").presets["False minimum"], "a false minimum", "plateau"),
        ("features", {"degree": 1, "seed": 1}, "underfits", "overfits"),
        ("features", {"degree": 2}, "does well", "fits"),
        ("features", {"degree": 8}, "overfits", "well"),
        ("features", {"degree": 8, "lam": 1}, "underfits", "well"),
        ("perceptron", {"data": XOR}, "has not halted", "halts there"),
        ("spam", labs.get("spam").presets["Pitch to George"], "“hp” pushes most away", "little"),
        ("spam", {"mail": MAILS[2]}, "means little", "cut off"),
        ("spam", {"mail": MAILS[-1]}, "cut off at its edge", "delivers"),
    ],
)
def test_a_plain_case_gets_its_sentence(lab, changes, said, unsaid):
    note = labs.get(lab).at(**changes).note
    assert said in note and unsaid not in note


@pytest.mark.parametrize(
    "name", ["descent", "surface", "perceptron", "sgd", "penalty", "effects", "hospitals"]
)
def test_a_control_that_is_said_to_have_no_effect_has_none(name):
    lab, rng, tried = labs.get(name), random.Random(1), 0
    for changes in [*itertools.islice(sweep(lab), 16), *[{"batch": 100}] * (name == "sgd")]:
        frame = lab.at(**changes)
        for control in (c for c in lab.controls if c.name in frame.idle):
            is_beyond_an_end = control.name in (lab.play, "batch")
            value = control.high if is_beyond_an_end else random_value(control, rng)
            moved = lab.at(**changes | {control.name: value})
            assert moved.readouts == approx(frame.readouts, nan_ok=True)
            tried += 1
    assert tried
