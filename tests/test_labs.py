"""What must hold for every lab. A warning from numpy fails these tests (see pyproject.toml)."""

import json
import math
import re
from html import unescape

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitbook import labs
from logitbook.labs.engine import Choice, Slider, Toggle, markup
from logitbook.labs.engine.player import Player, message
from logitbook.labs.engine.words import rounded

every_lab = pytest.mark.parametrize("lab", [*map(labs.get, labs.names())], ids=labs.names())


def ends(control):
    if isinstance(control, Slider):
        return [control.low, control.high]
    if isinstance(control, Choice):
        return list(control.options)
    return [False, True] if isinstance(control, Toggle) else ["", "<b>$é$</b>", "X!" * 50_000]


def values(control):
    if not isinstance(control, Slider):
        return st.sampled_from(ends(control))
    between = st.integers if control.whole else st.floats
    return st.sampled_from(ends(control)) | between(control.low, control.high)


def random_points(lab, changes, size, seed):
    """On the axes, at two decimals as a reader's are, and with some at the same place."""
    rng, axis = np.random.RandomState(seed), lab.sample(lab.settings(**changes)).panel.x
    places = axis.at(rng.uniform(0.01, 0.99, (size, lab.data.columns))).round(2)
    return places[rng.randint(0, max(size, 1), size)], rng.randint(0, 2, size)


def assert_frame_is_valid(lab, changes):
    frame = lab.at(**changes)
    sent = message(lab, lab.settings(**changes), frame)
    assert frame.note, f"The {lab.name} lab needs a note at {changes}."
    unprintable = re.search(r".{0,40}\b(nan|inf)\b", json.dumps(sent, allow_nan=False))
    assert not unprintable, f"At {changes}, the {lab.name} lab shows {unprintable[0]}."
    for name, value in frame.readouts.items():
        explained = math.isfinite(value) or re.search(f"no ({name}|best fit|points)", frame.note)
        assert explained, f'At {changes}, {name} is {value}, so the note must say "no {name}".'


@every_lab
def test_each_end_of_each_control_and_each_preset(lab):
    for changes in [{c.name: end} for c in lab.controls for end in ends(c)]:
        assert_frame_is_valid(lab, changes)
    for changes in lab.presets.values():
        assert_frame_is_valid(lab, changes)


@every_lab
def test_any_mixture_of_settings(lab):
    @settings(max_examples=3 if lab.name == "starts" else 25, deadline=None, derandomize=True)
    @given(st.fixed_dictionaries({control.name: values(control) for control in lab.controls}))
    def sound(changes):
        assert_frame_is_valid(lab, changes)

    sound()


@pytest.mark.parametrize("name", [name for name in labs.names() if labs.get(name).data])
def test_any_points(name):
    lab = labs.get(name)
    views = [{}, {"landscape": True}] if "landscape" in lab.setting_names else [{}]
    for seed, size in enumerate([0, 1, 2, 2, 2, 3, 3, 4, 5, 8, 30, 200]):
        inputs, labels = random_points(lab, {}, size, seed)
        for data in [
            (inputs, labels),
            (inputs, labels * 0),
            (inputs * 0, labels),
            (inputs * 1e5, labels),
        ]:
            changes = {"data": data, **views[seed % len(views)]}
            assert_frame_is_valid(lab.around(lab.settings(**changes)), changes)


@every_lab
def test_a_presets_button_sets_only_what_it_names(lab):
    html = unescape(markup.figure(lab, message(lab, lab.settings(), lab.at())))
    for label, changes in lab.presets.items():
        (settings,) = re.findall(f'data-settings="({{[^<>]*}})">{label}<', html)
        assert json.loads(settings) == changes


@every_lab
def test_the_panels_of_a_row_line_up(lab):
    boxes = {panel.box[1::2] for row in lab.scenes.values() for panel in row if not panel.bare}
    assert len(boxes) <= 1


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (529.0, "529"), (0.927, "0.927"), (0.13451812, "0.1345"), (-3.83435, "-3.834"), (-0.0, "0"),
        (0.018957, "0.019"), (7.56e-5, "0.000076"), (3.14e-9, "3.1e-9"), (22026.5, "22026"),
        (999.99, "1000"), (1e100, "1e+100"), (math.nan, "none"), (np.int64(12345), "12345"),
    ],
)  # fmt: skip
def test_a_readout_has_the_digits_that_a_person_wants(value, text):
    assert rounded(value) == text


@every_lab
def test_each_panel_is_described(lab):
    for panel in [panel for panels in lab.scenes.values() for panel in panels]:
        assert len(panel.description) > 30, f"{panel.name} needs a description of what it shows."


@every_lab
def test_a_bad_setting_is_named(lab):
    control = lab.controls[0].name
    assert control in Player(lab).start({control: math.nan})["error"]
    with pytest.raises(ValueError, match="no control 'nonsense'"):
        lab.at(nonsense=1)
