"""What a lab says about a run. Where no sentence is plainly true, it says nothing."""

import numpy as np

from logitbook.core.validation import Array
from logitbook.labs.engine import Panel, count
from logitbook.labs.shared.ground import Ground

NOISE = 1e-9  # a smaller change of height is neither a rise nor a fall
VISIBLE = 1e-3  # a shorter step is no swing
LEVEL, WELL_ABOVE = 0.01, 0.1
FLING = 5  # a step's length: about a quarter of a map


def rises(heights: Array, what: str, step: str = "step") -> str:
    """How often `what` went up, as a clause."""
    changes = np.diff(heights)
    ups = np.count_nonzero(changes > NOISE)
    if len(changes) == 1:
        return f"the {what} {'rose' if ups else 'did not rise'}"
    if not ups:
        return f"the {what} never rose"
    return f"the {what} rose in {ups:,} of the {count(len(changes), step)}"


def course(path: Array, heights: Array, what: str) -> str:
    moves, changes = np.diff(path, axis=0), np.diff(heights)
    is_back = np.sum(moves[1:] * moves[:-1], axis=1) < 0
    turns = np.count_nonzero(is_back & (np.hypot(*moves[1:].T) > VISIBLE))
    (ups,) = np.nonzero(changes > NOISE)
    if turns >= 3 and len(ups) >= 3:
        return f"It swung to and fro: {rises(heights, what)}, last at step {ups[-1] + 1:,}."
    if turns >= 20:
        return f"It doubled back {turns:,} times, and {rises(heights, what)}."
    if len(changes) > 1 and np.all(changes < 0):
        return "It went downhill at every step."
    return f"{rises(heights, what).capitalize()}."


def ending(place: Array, height: float, ground: Ground) -> str:
    steepness, is_bottom = ground.shape_at(*place)
    if is_bottom and height > ground.lowest + 1e-3:
        return "It has ended in a false minimum: there is lower ground elsewhere."
    if is_bottom:
        return "It has reached the bottom of its valley."
    if steepness < LEVEL and height > ground.lowest + WELL_ABOVE:
        return "It has ended on a plateau: nearly level ground, well above the lowest."
    return "It has not settled." if steepness > 1e-5 else ""


def off_the_map(path: Array, panel: Panel) -> str:
    """For a path that starts on it."""
    inside = panel.holds(*path.T)
    if inside.all():
        return ""
    step = int(inside.argmin())
    how = "flung" if np.hypot(*(path[step] - path[step - 1])) > FLING else "took"
    return f"Step {step:,} {how} it off the map{', and it came back' if inside[-1] else ''}."


def describe(path: Array, heights: Array, ground: Ground, what: str) -> str:
    """A descent over `ground`, with a row of `path` and a height for its start and each step."""
    sentences = [
        course(path, heights, what),
        off_the_map(path, ground.panel),
        ending(path[-1], heights[-1], ground),
    ]
    return " ".join(filter(None, sentences))
