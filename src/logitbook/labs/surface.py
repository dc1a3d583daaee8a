"""Chapter 2's lab: each point of the surface is a curve, and its height is that curve's error."""

import numpy as np

from logitbook.curves import curve, squared_error
from logitbook.labs.engine import Frame, Lab, Line, Segments, Slider
from logitbook.labs.shared.curve_panels import (
    EXAMPLES,
    MARKER,
    curve_line,
    dataset_choice,
    fit_panel,
    surface_panel,
)
from logitbook.style import ORANGE

DATASET = dataset_choice("ten", "hours")
PANELS = {
    name: [
        surface_panel(
            EXAMPLES[name],
            "Contours of the error over a and b, with the chosen pair marked.",
            key={"your (a, b): drag it": MARKER()},
            drag=("a", "b"),
        ),
        fit_panel(
            EXAMPLES[name],
            "The data and the chosen curve, joined by a vertical line for each residual.",
            key={"curve": Line(), "residual": Line(colour=ORANGE)},
        ),
    ]
    for name in DATASET.options
}


def frame(a: float, b: float, dataset: str) -> Frame:
    example = EXAMPLES[dataset]
    x, y = example.data
    p = curve(x, a, b)
    residuals = Segments(np.column_stack([x, x]), np.column_stack([p, y]), ORANGE)
    worst = np.abs(y - p).argmax()
    return Frame(
        {"surface": [MARKER(a, b)], "fit": [residuals, curve_line(example, a, b)]},
        {"error": squared_error(x, y, a, b)},
        f"The longest residual is {(y - p)[worst]:+.2f}, at x = {x[worst]:.2f}.",
    )


LAB = Lab(
    "surface",
    "the error surface",
    controls=[Slider("a", "a", -10, 10, 1), Slider("b", "b", -10, 10, 1), DATASET],
    panels=PANELS,
    scene="dataset",
    frame=frame,
    readouts={"error": "error"},
    presets={
        "In the valley": {"a": -6, "b": 0},
        "On a plateau": {"a": 0, "b": 8},
        "Backwards": {"a": 8, "b": 0},
    },
)
