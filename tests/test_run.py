"""A slow frame comes in parts, and no step is worked out twice."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitbook import labs
from logitbook.labs.engine import Run


def counting(asked, last=10**6):
    def advance(rows, count):
        asked.append(count)
        return np.arange(len(rows), min(len(rows) + count, last + 1))

    return Run(np.array(0), advance)


def finish(run, steps, chunk):
    """The partial frames, whose marks here are their rows, and the rows at the end."""
    parts, frames = run.in_parts(steps, np.copy, chunk), []
    while True:
        try:
            frames.append(next(parts))
        except StopIteration as end:
            return frames, end.value.tolist()


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 60), min_size=1, max_size=4), st.integers(0, 9))
def test_any_lengths_in_any_order(lengths, chunk):
    asked = []
    run = counting(asked)
    for steps in lengths:
        done = sum(asked)
        frames, rows = finish(run, steps, chunk)
        assert rows == list(range(steps + 1))
        assert bool(frames) == (steps > done + chunk)
        assert not frames or len(frames[0].marks) == 1 + done + chunk
        for frame in frames:
            assert frame.partial and frame.marks[-1] < steps
            assert frame.note == f"Working: step {frame.marks[-1]} of {steps}…"
    assert sum(asked) == max(lengths) and max(asked, default=0) <= max(3 * chunk, 1)


def test_a_run_that_ends_early_is_not_asked_again():
    asked = []
    run = counting(asked, last=7)
    assert finish(run, 100, 5)[1] == finish(run, 50, 5)[1] == list(range(8))
    assert asked == [5, 15] and finish(run, 3, 5) == ([], [0, 1, 2, 3])


def test_a_run_over_inputs_has_a_row_for_each():
    frames, rows = finish(Run.over([3, 4, 5], np.square), 3, 1)
    assert [frame.marks.tolist() for frame in frames] == [[9]] and rows == [9, 16, 25]


@pytest.mark.parametrize("factor", [1e30, 10])
def test_descent_stops_where_it_diverges(factor):
    frame = labs.get("descent").at(lambda _, a, b, *__: (a * factor * 1.001, b), steps=2000)
    assert f"diverged at step {4 if factor > 10 else 100}," in frame.note.replace(":", "")
