"""Chapter 2's first lab: the error surface from any side, and from straight above."""

from functools import partial

from logitbook import datasets
from logitbook.curves import error_surface
from logitbook.labs.engine import Frame, Lab, Panel
from logitbook.labs.shared.curve_panels import TEN_SCALE, parameter_axis
from logitbook.labs.shared.ground import Ground
from logitbook.labs.shared.landscape import TILT, TURN, View, landscape_panel

X, Y = datasets.ten_points()
PLAN = Panel("plan", "", "", parameter_axis("a"), parameter_axis("b"), colour_bar=TEN_SCALE)
GROUND = Ground(PLAN, partial(error_surface, X, Y))
PANEL = landscape_panel(
    "The error as a landscape over a and b. A low valley opens out towards negative a, a high "
    "ridge rises towards positive a, and flat shelves at a height of one half lie on both sides."
)


def frame(turn: int, tilt: int) -> Frame:
    note = "Each thin line joins places with the same error."
    if tilt == 90:
        note += " From straight above, the landscape is a contour map."
    return Frame({"landscape": [View(GROUND, turn, tilt).scenery]}, {}, note)


LAB = Lab(
    "landscape",
    "the error as a landscape",
    controls=[TURN, TILT],
    panels=[PANEL],
    frame=frame,
    readouts={},
    presets={
        "Up the valley": {"turn": 90, "tilt": 20},
        "From above": {"turn": 0, "tilt": 90},
    },
)
