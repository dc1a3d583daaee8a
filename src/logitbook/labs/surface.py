"""Chapter 2's main lab: each point of the surface is a curve, whose error is its height."""

import numpy as np

from logitbook.curves import curve, squared_error
from logitbook.labs.engine import Frame, Lab, Line, Marks, Sample, Segments, Slider, term
from logitbook.labs.shared.curve_panels import (
    EXAMPLES,
    FLAT,
    MARKER,
    NO_BOTTOM,
    POINTS,
    VIEW_CONTROLS,
    curve_line,
    curve_rule,
    dataset_choice,
    error_ground,
    labels_panel,
    step_error,
    surface_panels,
)
from logitbook.labs.shared.landscape import View
from logitbook.style import ORANGE

DATASET = dataset_choice("ten", "hours")
PANELS = {
    name: [
        *surface_panels(
            EXAMPLES[name], "the chosen pair marked", {"your curve (drag it)": MARKER()}, ("a", "b")
        ),
        labels_panel(
            EXAMPLES[name].x_axis,
            "y",
            "The data and the chosen curve, joined by a vertical line for each residual.",
            key={"curve": Line(), "residual": Line(colour=ORANGE)},
        ),
    ]
    for name in DATASET.options
}


def valley(data: Sample, lowest: float) -> str:
    """Far out, every curve is a sheer step. So there is a best curve if any beats them all."""
    step = step_error(data)
    if not step:
        return NO_BOTTOM
    if lowest < step - 1e-9:
        return "The classes overlap, and the valley has a bottom."
    return (
        f"The classes overlap, but a sheer step has an error of {term(step)}, and no curve found "
        "here does better. The valley may have no bottom."
    )


def frame(
    a: float, b: float, dataset: str, landscape: bool, turn: int, tilt: int, data: Sample
) -> Frame:
    x, y, ground = data.inputs, data.labels, error_ground(data, PANELS[dataset][0])
    p, error = curve(x, a, b), squared_error(x, y, a, b)
    residuals = Segments(np.column_stack([x, x]), np.column_stack([p, y]), ORANGE)
    above: Marks = {"surface": [ground.map, ground.lowest_ground, MARKER(a, b)]}
    if landscape:
        view = View(ground, turn, tilt)
        above = {"landscape": [view.scenery, view.marker(MARKER(), a, b, error)]}
    worst, lowest = np.abs(y - p).argmax(), min(ground.lowest, error)
    note = f"The longest residual is {(y - p)[worst]:+.2f}, at x = {x[worst]:.2f}.".replace(
        "-", "−"
    )
    if data.own and data.has_both_classes:  # the chapter asks the reader about the book's points
        note += f" {valley(data, lowest)}"
    return Frame(
        {**above, "fit": [residuals, curve_line(data.panel.x, a, b), data.mark]},
        {"error": error, "lowest": lowest},
        note,
        rule=curve_rule(a, b),
        idle={} if landscape else FLAT,
    )


LAB = Lab(
    "surface",
    "the error surface",
    controls=[Slider("a", "a", -10, 10, 1), Slider("b", "b", -10, 10, 1), DATASET, *VIEW_CONTROLS],
    panels=PANELS,
    scene="dataset",
    data=POINTS,
    folded=["turn", "tilt"],
    frame=frame,
    readouts={"error": "error", "lowest": "lowest found on the map"},
    presets={
        "In the valley": {"a": -6, "b": 0},
        "On a plateau": {"a": 0, "b": 8},
        "Backwards": {"a": 8, "b": 0},
    },
)
