"""What a lab is declared with. Importing this loads numpy and nothing heavier."""

from logitbook.labs.engine.axes import Axis
from logitbook.labs.engine.colours import PROBABILITY, ColourScale, error_scale
from logitbook.labs.engine.controls import Choice, Slider, TextBox, Toggle
from logitbook.labs.engine.declaration import Frame, Lab, Marks
from logitbook.labs.engine.marks import Area, Line, Mark, Points, Raster, Segments, Text
from logitbook.labs.engine.panel import Panel
from logitbook.labs.engine.run import Run, swings
from logitbook.labs.engine.shapes import arrow, class_points, contour, probability_map, ring

__all__ = [
    "PROBABILITY",
    "Area",
    "Axis",
    "Choice",
    "ColourScale",
    "Frame",
    "Lab",
    "Line",
    "Mark",
    "Marks",
    "Panel",
    "Points",
    "Raster",
    "Run",
    "Segments",
    "Slider",
    "Text",
    "TextBox",
    "Toggle",
    "arrow",
    "class_points",
    "contour",
    "error_scale",
    "probability_map",
    "ring",
    "swings",
]
