"""No small edit of a solution that changes what it does is told ✓, or given a false hint."""

import functools

import numpy as np
import pytest
from mutants import inputs, mutants

from logitbook import exercises
from logitbook.checker.judging import judge
from logitbook.checker.observing import as_plain_data, define, observe
from logitbook.checker.results import close
from logitbook.exercises import Write

SEEDS = range(150)
CODE = [each for each in exercises.of_the_book() if isinstance(each, Write)]
each_code_exercise = pytest.mark.parametrize("exercise", CODE, ids=lambda each: each.name)


@functools.cache
def trials(exercise):
    parameters = exercise.parameters
    return [inputs(exercise.name, parameters, seed) for seed in SEEDS]


@functools.cache
def behaviour(exercise, source):
    function, results = define(source, exercise.name), []
    for arguments in trials(exercise):
        try:
            with np.errstate(all="ignore"):
                results.append(as_plain_data(function(*arguments)))
        except Exception as problem:
            results.append(type(problem).__name__)
    return results


def differences(exercise, source, other):
    def agree(one, two):  # or both are 0, but for rounding
        return close([one, 1e-6], [two, 1e-6], 10 * exercise.tolerance)

    pairs = zip(behaviour(exercise, source), behaviour(exercise, other), strict=True)
    return [seed for seed, pair in enumerate(pairs) if not agree(*pair)]


@functools.cache
def verdicts(exercise, hidden=True):
    key = exercise.key(hidden)
    ending = [each for each in [exercise.solution, exercise.also_right] if "while " not in each]
    return {
        source: judge(key, observe(key["question"], define(source, exercise.name)))
        for right in ending
        for source in mutants(right)
    }


@each_code_exercise
def test_the_trial_inputs_are_fair(exercise):
    assert not [each for each in behaviour(exercise, exercise.solution) if isinstance(each, str)]
    assert differences(exercise, exercise.also_right, exercise.solution) == []


@each_code_exercise
def test_every_edit_that_changes_a_result_fails(exercise):
    passing = [source for source, verdict in verdicts(exercise).items() if verdict.passed]
    wrong = {source: differences(exercise, source, exercise.solution)[:3] for source in passing}
    assert {source: seeds for source, seeds in wrong.items() if seeds} == {}, "Add a case."
    assert len(verdicts(exercise)) > 2 * len(passing)


@each_code_exercise
def test_an_edit_that_gets_a_mistakes_hint_does_what_that_mistake_does(exercise):
    false = {}
    for source, verdict in [*verdicts(exercise).items(), *verdicts(exercise, hidden=False).items()]:
        alike = [m.made_in(exercise) for m in exercise.mistakes if m.hint == verdict.hint]
        if alike and all(differences(exercise, source, mistake) for mistake in alike):
            false[source] = verdict.hint
    assert false == {}, "Add a case that tells them apart."
