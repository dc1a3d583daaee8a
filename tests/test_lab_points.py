"""A reader's own points, from Python, and the ground that follows them."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.path import Path
from mpl_toolkits.mplot3d import proj3d
from pytest import approx
from test_labs import random_points

import logitbook as book
from logitbook import datasets, labs
from logitbook.labs.engine import Contours, Layers
from logitbook.labs.engine.player import Player
from logitbook.labs.landscape import GROUND
from logitbook.labs.shared.landscape import LAYERS, RISE, SIDE, View
from logitbook.labs.shared.weight_panels import cross_entropies

X, Y = datasets.ten_points()
EDITABLE = ["curve", "surface", "descent", "perceptron", "sgd", "losses", "features"]
seeded = settings(max_examples=15, deadline=None, derandomize=True)


@pytest.mark.parametrize("name", EDITABLE)
def test_the_books_points_come_back_and_give_the_same_lab(name):
    box = book.lab(name)
    before, (inputs, labels) = box.readouts, box.data
    box.set(data=(inputs.tolist(), labels))
    assert box.readouts == approx(before)
    labels[:3] = 1 - labels[:3]
    assert box.readouts == approx(before)
    box.set(data=(inputs, labels))
    assert box.readouts != approx(before) and np.array_equal(box.data[1], labels)
    box.set(data=None)
    assert box.readouts == approx(before)


def test_the_books_own_ways_of_holding_points_are_taken():
    phi, t = datasets.plane(10)
    expected = labs.get("perceptron").at(flipped=10).readouts
    for data in [(phi, t), (phi[:, :2], 2 * t - 1), (phi, t == 1)]:
        assert book.lab("perceptron", data=data).readouts == expected
    assert book.lab("curve", data=(X[:, None], Y)).readouts == book.lab("curve").readouts


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("curve", X, "a pair of arrays"),
        ("curve", "ab", "numbers only"),
        ("curve", (X, Y[:9]), "10 inputs but 9 labels"),
        ("curve", (X, 2 * Y), "labels 0 or 1, but it holds 2"),
        ("curve", ([0, np.nan], [0, 1]), "finite"),
        ("curve", ([0, 1e7], [0, 1]), "at most 1,000,000"),
        ("curve", (np.zeros(201), np.zeros(201)), "at most 200 points, not 201"),
        ("curve", datasets.island(5), r"\(x, labels\), but its inputs' shape is \(5, 2\)"),
        ("sgd", (X, Y), r"a row \(x, y\)"),
        ("newton", (X, Y), "no control 'data'"),
    ],
)
def test_bad_points_are_named(name, data, cause):
    with pytest.raises(ValueError, match=cause):
        book.lab(name, data=data)


@pytest.mark.parametrize("name", EDITABLE)
def test_the_axes_grow_to_hold_a_calls_points(name):
    inputs, labels = random_points(labs.get(name), {}, 8, 0)
    box = book.lab(name, data=(40 * inputs + 7, labels))
    sample = box.lab.sample(box.settings)
    assert sample.panel.holds(*sample.places).all()
    assert "leaves out" in labs.get(name).at(data=box.data).note
    assert "leaves out" not in box.lab.at(data=box.data).note


def test_choosing_a_data_set_brings_its_points():
    box = book.lab("descent", data=(X, 1 - Y))
    box.set(alpha=3)
    assert box.data[1][0] == 1
    box.controls["dataset"].value = "hours"
    assert len(box.data[0]) == 20
    box.set(dataset="ten", data=([0], [1]))
    assert len(box.data[0]) == 1
    box.set(dataset="ten")
    assert len(box.data[0]) == 10


def test_the_rule_has_the_present_numbers_and_is_not_claimed_of_a_readers_step():
    player = Player(labs.get("descent"))
    slope_a, slope_b = book.slopes(lambda a, b: book.squared_error(X, Y, a, b), 1, 2)
    rule = player.start({"b0": 2, "alpha": 3, "beta": 0.5, "steps": 1})["rule"]
    assert rule[1::2] == ["3", "0.5"] and rule[0].endswith("= 1 − ") and rule[2].endswith("= 2 − ")
    said = [float(part.split()[1].strip("(),").replace("−", "-")) for part in rule[2::2]]
    assert said == approx([slope_a, slope_b], rel=0.01)
    player.use(lambda _, a, b, *__: (a, b))
    assert player.start({})["rule"] == [""]


@seeded
@given(st.integers(1, 30), st.integers(0, 99))
def test_many_cross_entropies_at_once(size, seed):
    x, t = random_points(labs.get("losses"), {}, size, seed)
    w = 30 * np.random.RandomState(seed).randn(5, 2)
    expected = [book.cross_entropy(each, book.with_bias(x), t) for each in w]
    assert cross_entropies(x[:, 0], t, *w.T) == approx(expected, abs=1e-10)


def covers(outlines, places):
    return sum(Path(outline).contains_points(places) for outline in outlines) % 2 == np.ones(
        len(places)
    )


@pytest.mark.parametrize(("name", "dataset"), [("descent", "ten"), ("losses", "five")])
def test_each_place_on_a_map_has_the_colour_of_its_error_on_the_readers_points(name, dataset):
    lab = labs.get(name)
    x, y = random_points(lab, {"dataset": dataset}, 9, 3)
    panel = lab.scenes[dataset][0]
    (contours,) = lab.at(dataset=dataset, data=(x, y)).marks[panel.name][0].marks
    assert isinstance(contours, Contours)
    a, b = (
        axis.at(np.random.RandomState(k).uniform(0.01, 0.99, 300))
        for k, axis in enumerate([panel.x, panel.y])
    )
    shown = np.full(300, "", dtype=object)
    for tag, attributes, _ in contours.svg(panel.viewport):
        if tag == "path":
            outlines = [
                np.array(d.split(), float).reshape(-1, 2) for d in attributes["d"].split("M")[1:]
            ]
            shown[covers(outlines, panel.viewport.place(a, b))] = attributes["fill"].split()[2]
    sign = 1 if name == "descent" else -1
    errors = book.error_surface(x[:, 0], y, sign * a[None], sign * b[None])[0]
    expected = np.array(panel.colour_bar.colours)[panel.colour_bar.bands(errors)]
    assert np.mean(shown == expected) > 0.97 and len(set(shown)) > 3


@seeded
@given(st.integers(-180, 180), st.integers(10, 89))
def test_the_projection_is_matplotlibs(turn, tilt):
    ax = Figure().add_subplot(projection="3d", proj_type="ortho", box_aspect=(SIDE, SIDE, RISE))
    ax.set(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1))
    ax.view_init(elev=tilt, azim=-90 - turn)
    places = np.random.RandomState(0).rand(3, 6)
    theirs = np.array(proj3d.proj_transform(*places, ax.get_proj())[:2])
    ours = np.array(View(GROUND, turn, tilt).project(*places))
    theirs, ours = (each - each.mean(axis=1, keepdims=True) for each in (theirs, ours))
    assert ours / np.abs(ours).max() == approx(theirs / np.abs(theirs).max(), abs=1e-6)


@pytest.mark.parametrize(
    ("turn", "tilt", "any_hidden"), [(55, 30, False), (-90, 15, True), (0, 90, False)]
)
def test_a_place_is_seen_where_no_higher_layer_is_drawn_over_it(turn, tilt, any_hidden):
    view, (a, b) = View(GROUND, turn, tilt), np.random.RandomState(0).uniform(-10, 10, (2, 300))
    errors = book.error_surface(X, Y, a[None], b[None])[0]
    places, top = np.column_stack(view.place(a, b, errors)), np.zeros(300)
    (layers,) = [mark for mark in view.scenery.marks if isinstance(mark, Layers)]
    for layer, ends in enumerate(layers.offsets):
        outlines = [np.c_[layers.x, layers.y][start:end] for start, end in pairwise(ends)]
        top[covers(outlines, places)] = layer / LAYERS
    seen, is_covered = view.sees(a, b, errors), top > errors + 2 / LAYERS
    assert seen[top <= errors].all()
    assert np.mean(seen & is_covered) < 0.03  # a line of sight that only grazes the ground is clear
    assert (np.mean(is_covered) > 0.2) == any_hidden


def test_the_path_runs_down_the_landscape():
    frame = labs.get("descent").at(landscape=True, turn=20, tilt=40, steps=30)
    path = book.descend(lambda a, b: book.squared_error(X, Y, a, b), 1, 1, steps=30)
    x, y = View(GROUND, 20, 40).place(*path.T, [book.squared_error(X, Y, *w) for w in path])
    _, line, *_, start, end = frame.marks["landscape"]
    assert line.x == approx(x) and line.y == approx(y)
    assert [start.x, start.y, end.x, end.y] == approx([x[0], y[0], x[-1], y[-1]])
