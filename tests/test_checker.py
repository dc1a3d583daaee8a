"""What the checker says about answers that no exercise's author foresaw."""

import dataclasses

import numpy as np
import pytest

from logitbook import check, hint, solution
from logitbook.checker import judging
from logitbook.checker.observing import MAX_ITEMS, as_plain_data, define, observe
from logitbook.exercises import Find, Mistake, Write

HALVES = Write(
    name="halves",
    title="",
    prompt="",
    hints=[],
    explanation="",
    starter="def halves(v):\n    return ...",
    solution="def halves(v):\n    return v / len(v)",
    cases=["v=np.array([1.0, 3.0])", "v=np.array([3.0, 0.0, 900.0])"],
    hidden=["v=np.array([77.0])"],
)


def verdict(body, hidden=False):
    key = HALVES.key(hidden)
    return judging.judge(
        key, observe(key["question"], define(f"def halves(v):\n    {body}", "halves"))
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("v / len(v)", judging.NO_RETURN),
        ("v /= len(v); return v", judging.IN_PLACE.format("v")),
        ("return v", judging.SUM_FOR_MEAN),
        ("return -v / len(v)", judging.SIGN),
        ("return v[:, None] / len(v) + 0 * v", judging.BROADCAST),
        ("return np.exp(np.log(v)) / len(v) + 0 * np.log(v)", judging.NOT_A_NUMBER),
        ("import math; return [math.log(math.exp(u)) / len(v) for u in v]", judging.OVERFLOW),
    ],
)
def test_common_mistakes_are_named(body, expected):
    assert verdict(body).hint == expected


@pytest.mark.parametrize(
    "body",
    ["return list(v / len(v))", "return tuple(v / len(v))", "return np.float32(v) / len(v)"],
)
def test_any_container_will_do(body):
    assert verdict(body).passed


def test_a_failure_shows_one_input_and_both_results():
    assert verdict("return v + 1").detail == (
        "for:      halves(v=np.array([1.0, 3.0]))\nexpected: [0.5, 1.5]\ngot:      [2, 4]"
    )


def test_an_error_shows_the_readers_line_and_none_of_ours():
    detail = verdict("w = 1\n    return np.linalg.inv(curve(v, w, 0))").detail
    assert "LinAlgError" in detail and "line 3: return np.linalg.inv" in detail
    assert detail.count("  line ") == 1


@pytest.mark.parametrize("body", ["raise SystemExit", "return np.zeros(10**7)", "return halves(v)"])
def test_a_wild_answer_is_only_a_failure(body):
    found = verdict(body)
    assert found.status == "failed" and len(repr(found)) < 2000


def test_a_hidden_case_is_not_shown():
    found = verdict("assert len(v) > 1, v\n    return v / len(v)", hidden=True)
    assert found.status == "failed" and "77" not in repr(found)


def test_a_verdict_shows_text_as_text():
    html = verdict("return '<script>'")._repr_html_()
    assert "<script>" not in html and "&lt;script&gt;" in html


def test_settings_out_of_range_or_missing_are_explained():
    assert "from 0.01 to 100" in check("quick_rates", {"alpha": 3, "beta": 500}).hint
    assert "each of alpha, beta" in check("quick_rates", {"alpha": 3}).hint
    passes = [check("quick_rates", {"alpha": r, "beta": np.int64(r)}).passed for r in (2, 3, 5)]
    assert passes == [False, True, False]


def test_hints_and_solutions_come_only_when_asked_for():
    assert "Hint 2 of 2" in hint("x_for", 2) and "def x_for" in solution("x_for")
    with pytest.raises(ValueError, match="numbered 1 to 2"):
        hint("x_for", 3)
    with pytest.raises(ValueError, match="no exercise called 'x_fro'"):
        check("x_fro", None)


@pytest.mark.parametrize(
    ("got", "expected", "alike"),
    [
        ([], [1.0], False),
        ([1.0, 2.0], [1.0], False),
        ([[1.0], [2.0]], [1.0, 2.0], False),
        (1.0, [1.0], False),
        (100.00005, 100.0, True),
        (100.0005, 100.0, False),
        ({"a": 1.0000001}, {"a": 1.0}, True),
        ({"a": 2.0}, {"a": 1.0}, False),
        ({}, {"a": 1.0}, False),
        ({"a": 1.0}, [1.0], False),
        (np.nan, np.nan, True),
        (np.nan, 1.0, False),
    ],
)
def test_results_agree_only_in_shape_and_within_the_tolerance(got, expected, alike):
    assert judging.close(got, expected, 1e-6) is alike


@pytest.mark.parametrize(
    ("comparison", "passes"),
    [("<", "1"), ("<=", "12"), ("==", "2"), (">=", "23"), (">", "3")],
)
def test_a_find_needs_every_goal_and_is_exact_at_the_boundary(comparison, passes):
    def passes_at(midpoint, *goals):
        find = Find(name="f", title="", prompt="", lab="curve", goals=goals, example={"b": 0})
        key = find.key()
        return judging.judge(key, observe(key["question"], {"b": -midpoint})).passed

    goal, unmet = ("midpoint", comparison, 2), ("odds", "<", 0)
    assert "".join(str(n) for n in (1, 2, 3) if passes_at(n, goal)) == passes
    assert not passes_at(int(passes[0]), unmet, goal) and not passes_at(int(passes[0]), goal, unmet)


@pytest.mark.parametrize("body", ["return v + 1", "return v.reshape(7)", "return np.log(u)"])
def test_a_mistake_of_no_known_kind_gets_no_diagnosis(body):
    found = verdict(body)
    assert (found.status, found.hint) == ("failed", "")


def test_an_answer_that_raises_where_a_known_mistake_does_not_is_not_given_its_hint():
    mistake = Mistake("That is twice.", "v / len(v)", "2 * v / len(v)")
    key = dataclasses.replace(HALVES, mistakes=[mistake]).key()
    found = judging.judge(key, observe(key["question"], lambda v: v[99]))
    assert (found.status, found.hint) == ("failed", "")


def test_a_value_for_a_function_or_a_function_for_a_value_is_named():
    assert "should be a function, but it is 3" in check("x_for", 3).hint
    assert "Answer with one of" in check("shift_guess", len).hint


@pytest.mark.parametrize(
    ("fits", "too_much"),
    [
        ([0] * (MAX_ITEMS - 1), [0] * MAX_ITEMS),
        ([[[[[0]]]]], [[[[[[0]]]]]]),
        ([[[[{"a": 0}]]]], [[[[{"a": [0]}]]]]),
    ],
    ids=["long", "nested", "dict"],
)
def test_a_result_is_compared_up_to_the_limits(fits, too_much):
    assert as_plain_data(fits) == fits and "too large" in as_plain_data(too_much)
