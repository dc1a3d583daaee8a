"""Chapter 6's lab: descent on the squared error and on the cross-entropy, from one start."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import error_surface
from logitbook.labs.engine import (
    Axis,
    Choice,
    Frame,
    Lab,
    Line,
    Marks,
    Panel,
    Run,
    Slider,
    error_scale,
    swings,
)
from logitbook.labs.shared.curve_panels import (
    HOURS_SCALE,
    MARKER,
    START,
    TEN_SCALE,
    labels_panel,
    parameter_axis,
)
from logitbook.labs.shared.weight_panels import (
    DASHED_ORANGE,
    SOLID_BLUE,
    cross_entropies,
    data,
    descent_run,
    loss_panel,
    model_line,
    off_the_map,
)
from logitbook.logistic import cross_entropy, cross_entropy_gradient
from logitbook.losses import squared_loss, squared_loss_gradient
from logitbook.style import INK

GRADIENTS = {"squared": squared_loss_gradient, "cross": cross_entropy_gradient}
LABELS = {"squared": "Squared error", "cross": "Cross-entropy"}
WIDE = parameter_axis("slope"), parameter_axis("bias")
NARROW = Axis("slope", -1.5, 2.5), Axis("bias", -3, 3)
FIVE_SCALE = (0.22, 0.23, 0.25, 0.28, 0.32, 0.35, 0.366, 0.372, 0.38, 0.4, 0.45, 0.5, 0.7)
SCENES = {
    "ten": (WIDE, (-2.6, 2.6), TEN_SCALE, (0, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 4, 6, 8, 10, 14)),
    "five": (
        NARROW,
        (-3, 11),
        error_scale(FIVE_SCALE),
        (0.6, 0.65, 0.7, 0.8, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7),
    ),
    "hours": (WIDE, (0, 6), HOURS_SCALE, (0.4, 0.45, 0.5, 0.7, 1, 2, 3, 4, 6, 9, 12, 16, 27)),
}


def panels(dataset: str) -> list[Panel]:
    (phi, t), (axes, span, errors, losses) = data(dataset), SCENES[dataset]
    heights: dict[str, Any] = {
        "squared": lambda w: error_surface(phi[:, 0], t, -w[..., 0], -w[..., 1]),
        "cross": partial(cross_entropies, phi=phi, t=t),
    }
    scales = {"squared": errors, "cross": error_scale(losses, "loss")}
    surfaces = [
        loss_panel(
            name,
            label,
            f"Contours of the {label.lower()} over slope and bias, with the path of its descent.",
            axes,
            heights[name],
            scales[name],
            key={"start (drag it)": START(), "last step": MARKER()},
        )
        for name, label in LABELS.items()
    ]
    description = "The data, with the curve that each descent has reached."
    key = {"by squared error": DASHED_ORANGE(), "by cross-entropy": SOLID_BLUE()}
    return [*surfaces, labels_panel(Axis("x", *span), "p", description, phi[:, 0], t, key=key)]


PANELS = {dataset: panels(dataset) for dataset in SCENES}


@lru_cache(maxsize=4)
def run(dataset: str, slope0: float, bias0: float, eta: float) -> Run:
    """Both descents at once: each state has a row (slope, bias) for each loss."""
    phi, t = data(dataset)

    def gradients(state: Array) -> Array:
        pairs = zip(GRADIENTS.values(), state, strict=True)
        return np.array([gradient(w, phi, t) for gradient, w in pairs])

    return descent_run(gradients, np.array([[slope0, bias0]] * len(GRADIENTS)), eta)


def describe(name: str, path: Array, dataset: str) -> str:
    phi, t = data(dataset)
    steepness = np.hypot(*GRADIENTS[name](path[-1], phi, t))
    error = squared_loss(path[-1], phi, t)
    if swings(path):
        return "is swinging from side to side, and has not settled."
    if dataset == "five" and name == "squared" and steepness < 1e-3 and error < 0.365:
        return f"has settled in the {'true' if error < 0.3 else 'false'} minimum."
    if name == "squared" and steepness < 0.01 and error > {"five": 0.38}.get(dataset, 0.2):
        return "is crawling on a plateau."
    return "has settled." if steepness < 1e-4 and dataset != "ten" else "is still moving."


def frame(slope0: float, bias0: float, eta: float, steps: int, dataset: str) -> Iterator[Frame]:
    *surfaces, fit = PANELS[dataset]

    def marks(states: Array) -> Marks:
        trails: Marks = {
            name: [Line(path[:, 0], path[:, 1], INK, 1.4), START(*path[0]), MARKER(*path[-1])]
            for name, path in zip(GRADIENTS, states.swapaxes(0, 1), strict=True)
        }
        by_squared, by_cross = states[-1]
        curves = [model_line(fit.x, by_squared, DASHED_ORANGE), model_line(fit.x, by_cross)]
        return {**trails, "fit": curves}

    states = yield from run(dataset, slope0, bias0, eta).in_parts(steps, marks, chunk=120)
    paths = states.swapaxes(0, 1)
    note = [
        f"{panel.title} {describe(panel.name, path, dataset)}{off_the_map(panel, path)}"
        for panel, path in zip(surfaces, paths, strict=True)
    ]
    errors = [squared_loss(path[-1], *data(dataset)) for path in paths]
    values = [*errors, cross_entropy(paths[1][-1], *data(dataset))]
    yield Frame(marks(states), dict(zip(LAB.readouts, values, strict=True)), " ".join(note))


LAB = Lab(
    "losses",
    "two losses, one start",
    controls=[
        Slider("slope0", "starting slope", -10, 10, -5),
        Slider("bias0", "starting bias", -10, 10, -5),
        Slider("eta", "η, rate", 0.01, 100, 2, log=True),
        Slider("steps", "steps", 1, 2000, 100, log=True, whole=True),
        Choice(
            "dataset",
            "data set",
            {"ten": "ten points", "five": "five points", "hours": "hours of study"},
        ),
    ],
    panels=PANELS,
    scene="dataset",
    frame=frame,
    readouts={
        "squared": "squared error (first path)",
        "cross": "squared error (second path)",
        "loss": "cross-entropy (second path)",
    },
    presets={
        "Far corner": {"slope0": -10, "bias0": -10},
        "False minimum": {"dataset": "five", "slope0": 2, "bias0": 2, "eta": 0.4, "steps": 1000},
        "Too bold": {"dataset": "hours", "slope0": -1, "bias0": -1, "eta": 3, "steps": 1000},
    },
    play="steps",
)
