"""Every exercise, against its own solution, starter and known mistakes."""

import ast
import itertools
import json

import numpy as np
import pytest

from logitbook import check, exercises, labs
from logitbook.authoring import slips
from logitbook.checker.judging import HIDDEN_CASE, judge
from logitbook.checker.observing import define, observe
from logitbook.exercises import Analyse, Explain, Find, Predict, Write
from logitbook.labs.engine import Choice, Slider
from logitbook.runtime.cells import new_namespace

ALL = list(exercises.of_the_book())


def each(kind=object):
    chosen = [exercise for exercise in ALL if isinstance(exercise, kind)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def verdict(exercise, source, hidden=False):
    """As the grader does it, with key and observation passed through JSON."""
    key = json.loads(json.dumps(exercise.key(hidden)))
    seen = observe(key["question"], define(source, exercise.name))
    return judge(key, json.loads(json.dumps(seen)))


def touched(source):
    """With a line that does nothing, so that it cannot count as the unchanged starter."""
    tree = ast.parse(source)
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        function.body[-1:-1] = ast.parse("idle = 1").body
    return ast.unparse(tree)


def test_names_are_unique_and_shadow_nothing():
    names = [exercise.name for exercise in ALL]
    assert len(set(names)) == len(names)
    assert not set(names) & set(new_namespace())


@pytest.mark.parametrize("number", exercises.chapters())
def test_each_chapter_has_enough_of_each_kind(number):
    marked = [exercise.kind for exercise in exercises.of_chapter(number) if exercise.marks]
    assert len(marked) >= (5 if number <= 5 else 4)
    assert number > 5 or set(marked) == {"Predict", "Write", "Repair", "Find"}
    assert number < 13 or len(marked) >= 5 and {"Analyse", "Interpret"} <= set(marked)
    assert any(isinstance(exercise, Explain) for exercise in exercises.of_chapter(number))


@each()
def test_it_has_all_that_the_books_exercises_need(exercise):
    slips.check_exercise(exercise)


@each()
def test_the_solution_passes_and_the_starter_is_not_attempted(exercise):
    expected = "passed" if exercise.marks else "written"
    assert verdict(exercise, exercise.solution, hidden=True).status == expected
    assert verdict(exercise, exercise.starter).status == "not attempted"


@each(Write)
def test_another_right_answer_passes(exercise):
    assert exercise.also_right != exercise.solution, "`also_right` must be another way to do it."
    found = verdict(exercise, exercise.also_right, hidden=True)
    assert found.passed, f"`also_right` must pass: {found!r}"


@each(Write)
def test_a_starter_with_an_idle_change_fails(exercise):
    assert verdict(exercise, touched(exercise.starter)).status == "failed"


@each(Write)
def test_no_constant_passes(exercise):
    for constant in exercise.key()["expected"]:
        found = check(exercise.name, lambda *_, constant=constant: constant)
        assert not found.passed, "The public cases need different results."


@each(Write)
def test_knowing_the_public_results_by_heart_earns_nothing(exercise):
    key, by_heart = exercise.key(hidden=True), iter(exercise.key()["expected"])
    found = judge(key, observe(key["question"], lambda *_: next(by_heart)))
    assert (found.status, found.detail) == ("failed", HIDDEN_CASE)


@each(Write)
def test_no_empty_or_lengthened_result_passes(exercise):
    right = define(exercise.solution, exercise.name)
    assert not check(exercise.name, lambda *_: []).passed
    if isinstance(exercise.key()["expected"][0], list):
        assert not check(exercise.name, lambda *given: [*right(*given), 0]).passed
        assert not check(exercise.name, lambda *given: right(*given)[:-1]).passed


@each(Write)
def test_each_known_mistake_gets_its_own_hint(exercise):
    for mistake in exercise.mistakes:
        for hidden in (False, True):
            found = verdict(exercise, touched(mistake.made_in(exercise)), hidden)
            assert (found.status, found.hint) == ("failed", mistake.hint), (
                "A mistake must fail a public case, and not in the way of an earlier mistake."
            )


@each(Predict)
def test_each_option_gets_its_own_reply(exercise):
    assert check(exercise.name, f" {exercise.right.upper()} ").passed
    for letter, hint in exercise.wrong.items():
        assert check(exercise.name, letter).hint == hint
    assert "one of" in check(exercise.name, 42).hint


@each(Find)
def test_other_settings_pass_but_not_the_defaults_or_the_ends(exercise):
    assert exercise.also_right != exercise.example
    assert check(exercise.name, exercise.also_right).passed

    def lazy_values(control):
        if isinstance(control, Slider):
            return {control.low, control.default, control.high}
        return {control.default} if isinstance(control, Choice) else {False, True}

    lazy = {c.name: lazy_values(c) for c in labs.get(exercise.lab).controls}
    lazy["data"] = [None, ([], [])]
    for values in itertools.product(*(lazy[name] for name in exercise.example)):
        answer = dict(zip(exercise.example, values, strict=True))
        assert check(exercise.name, answer).status == "failed", f"{answer} takes no search."


@each(Analyse)
def test_a_number_passes_within_its_distance_and_each_mistake_gets_its_hint(exercise):
    name, number = exercise.name, exercise.key()["number"]
    assert verdict(exercise, exercise.also_right).passed
    for share in [-1.01, -0.99, 0.99, 1.01]:
        assert check(name, np.float32(number + share * exercise.within)).passed == (abs(share) < 1)
    for mistake in exercise.mistakes:
        found = verdict(exercise, mistake.made_in(exercise))
        assert (found.status, found.hint) == ("failed", mistake.hint)
    assert check(name, number + 1234).hint == ""
    for untidy in [str(number), [number, number], True, None, float("nan"), print]:
        assert "one number" in check(name, untidy).hint


@each(Analyse)
def test_a_students_key_does_not_hold_the_number(exercise):
    packed = json.dumps({"format": 3, "keys": {exercise.name: exercise.public_key()}})
    number = exercise.key()["number"]
    assert repr(number) not in packed
    for answer in [number, number + 1]:
        assert exercises.checker(packed)(exercise.name, answer).status == "recorded"


@each(Find)
def test_no_preset_is_an_answer_to_copy(exercise):
    for preset in labs.get(exercise.lab).presets.values():
        if exercise.example.keys() <= preset.keys():
            copied = {name: preset[name] for name in exercise.example}
            assert not check(exercise.name, copied).passed, preset


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("hours_bottom", [{"a": -0.7, "b": 2}, {"a": -1.1, "b": 3.3}, {"a": -2.1, "b": 0}]),
        ("quick_rates", [{"alpha": 2, "beta": 2}, {"alpha": 6, "beta": 6}]),
        ("rate_for_hours", [{"eta": 1}, {"eta": 2}]),
        ("tamed", [{"lam": 0.001}, {"lam": 1}]),
    ],
)
def test_the_settings_that_a_chapter_prints_do_not_pass(name, shown):
    assert [check(name, each).status for each in shown] == ["failed"] * len(shown)
