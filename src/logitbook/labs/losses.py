"""Chapter 6's lab: descent on the squared error and on the cross-entropy, from one start."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from logitbook.core.validation import Array
from logitbook.curves import error_surface
from logitbook.labs.engine import (
    Axis,
    Choice,
    Frame,
    Lab,
    Marks,
    Panel,
    Run,
    Sample,
    Slider,
    error_scale,
    term,
    trail,
)
from logitbook.labs.shared import runs
from logitbook.labs.shared.curve_panels import (
    HOURS_SCALE,
    MARKER,
    POINTS,
    START,
    TEN_SCALE,
    labels_panel,
    parameter_axis,
)
from logitbook.labs.shared.ground import Ground, grid_size
from logitbook.labs.shared.weight_panels import (
    DASHED_ORANGE,
    SOLID_BLUE,
    cross_entropies,
    descent_run,
    model_line,
)
from logitbook.logistic import cross_entropy, cross_entropy_gradient
from logitbook.losses import squared_loss, squared_loss_gradient

GRADIENTS = {"squared": squared_loss_gradient, "cross": cross_entropy_gradient}
LABELS = {"squared": "Squared error", "cross": "Cross-entropy"}
WIDE = parameter_axis("slope"), parameter_axis("bias")
# The five points' hollows are small and near zero, but every start must be on the map.
SQUEEZED = [Axis(label, -11.5, 11.5, "asinh", (-10, -2, 0, 2, 10)) for label in ("slope", "bias")]
FIVE_SCALE = (0, 0.23, 0.25, 0.28, 0.32, 0.35, 0.366, 0.372, 0.38, 0.4, 0.45, 0.5, 1)
SCENES = {
    "ten": (WIDE, (-2.6, 2.6), TEN_SCALE, (0, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 4, 6, 8, 10, 14)),
    "five": (
        SQUEEZED,
        (-3, 11),
        error_scale(FIVE_SCALE),
        (0, 0.65, 0.7, 0.8, 1, 1.5, 2, 3, 4, 6, 10, 15, 30),
    ),
    "hours": (WIDE, (0, 6), HOURS_SCALE, (0, 0.45, 0.5, 0.7, 1, 2, 3, 4, 6, 9, 12, 16, 27)),
}


def panels(dataset: str) -> list[Panel]:
    (across, up), span, errors, losses = SCENES[dataset]
    scales = {"squared": errors, "cross": error_scale(losses, "loss")}
    surfaces = [
        Panel(
            name,
            label,
            f"Contours of the {label.lower()} over slope and bias, with the path of its descent.",
            across,
            up,
            colour_bar=scales[name],
            key={"start (drag it)": START(), "end": MARKER()},
            drag=("slope0", "bias0"),
        )
        for name, label in LABELS.items()
    ]
    description = "The data, with the curve that each descent has reached."
    key = {"squared error": DASHED_ORANGE(), "cross-entropy": SOLID_BLUE()}
    return [*surfaces, labels_panel(Axis("x", *span), "p", description, key=key)]


PANELS = {dataset: panels(dataset) for dataset in SCENES}


@lru_cache(maxsize=4)
def grounds(data: Sample, dataset: str) -> list[Ground]:
    x, t, (squared, cross, _) = data.inputs, data.labels, PANELS[dataset]
    return [
        Ground(squared, lambda slope, bias: error_surface(x, t, -slope, -bias), grid_size(data)),
        Ground(cross, partial(cross_entropies, x, t), grid_size(data)),
    ]


@lru_cache(maxsize=4)
def run(data: Sample, slope0: float, bias0: float, eta: float) -> Run:
    """Both descents at once: each state has a row (slope, bias) for each loss."""

    def gradients(state: Array) -> Array:
        pairs = zip(GRADIENTS.values(), state, strict=True)
        return np.array([gradient(w, data.phi, data.labels) for gradient, w in pairs])

    return descent_run(gradients, np.array([[slope0, bias0]] * len(GRADIENTS)), eta)


def describe(ground: Ground, path: Array) -> str:
    heights = ground.height(path[:, :1], path[:, 1:]).ravel()
    return f"{ground.panel.title}: {runs.describe(path, heights, ground, 'loss')}"


def frame(
    slope0: float, bias0: float, eta: float, steps: int, dataset: str, data: Sample
) -> Iterator[Frame]:
    both, axis = grounds(data, dataset), data.panel.x

    def marks(states: Array) -> Marks:
        trails: Marks = {
            ground.panel.name: [ground.map, *trail(*path.T), START(*path[0]), MARKER(*path[-1])]
            for ground, path in zip(both, states.swapaxes(0, 1), strict=True)
        }
        by_squared, by_cross = states[-1]
        curves = [model_line(axis, by_squared, DASHED_ORANGE), model_line(axis, by_cross)]
        return {**trails, "fit": [*curves, data.mark]}

    states = yield from run(data, slope0, bias0, eta).in_parts(steps, marks, chunk=120)
    errors = [squared_loss(w, data.phi, data.labels) for w in states[-1]]
    values = [*errors, cross_entropy(states[-1, 1], data.phi, data.labels)]
    yield Frame(
        marks(states),
        dict(zip(LAB.readouts, values, strict=True)),
        "\n".join(map(describe, both, states.swapaxes(0, 1), strict=True)),
        rule=f"w ← w − η × gradient = w − *{term(eta)}* × gradient",
    )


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
    data=POINTS,
    folded=["steps"],
    frame=frame,
    readouts={
        "squared": "error, first path",
        "cross": "error, second path",
        "loss": "its cross-entropy",
    },
    presets={
        "Far corner": {"slope0": -10, "bias0": -10},
        "False minimum": {"dataset": "five", "slope0": 2, "bias0": 2, "eta": 0.4, "steps": 1000},
        "Too bold": {"dataset": "hours", "slope0": -1, "bias0": -1, "eta": 3, "steps": 1000},
    },
    play="steps",
)
