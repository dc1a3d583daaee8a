"""What must hold for every lab. A warning from numpy fails these tests (see pyproject.toml)."""

import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitbook import labs
from logitbook.labs.engine import Choice, Slider, Toggle
from logitbook.labs.engine.player import Player, message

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


def assert_frame_is_valid(lab, changes):
    frame = lab.at(**changes)
    sent = message(lab, lab.settings(**changes), frame)
    assert frame.note, f"The {lab.name} lab needs a note at {changes}."
    unprintable = re.search(r".{0,40}\b(nan|inf)\b", json.dumps(sent, allow_nan=False))
    assert not unprintable, f"At {changes}, the {lab.name} lab shows {unprintable[0]}."
    for name, value in frame.readouts.items():
        explained = math.isfinite(value) or re.search(f"no ({name}|best fit)", frame.note)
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
