"""What a lab is declared with. Importing this loads numpy and nothing heavier."""

from logitbook.labs.engine.axes import Axis
from logitbook.labs.engine.colours import PROBABILITY, ColourScale, error_scale
from logitbook.labs.engine.contours import Contours, regions
from logitbook.labs.engine.controls import Choice, Slider, TextBox, Toggle
from logitbook.labs.engine.data import Data, Sample
from logitbook.labs.engine.declaration import Frame, Lab, Marks
from logitbook.labs.engine.marks import (
    Area,
    Kept,
    Layers,
    Line,
    Mark,
    Points,
    Raster,
    Segments,
    Text,
)
from logitbook.labs.engine.panel import Panel
from logitbook.labs.engine.run import Run
from logitbook.labs.engine.shapes import arrow, class_points, contour, probability_map, ring, trail
from logitbook.labs.engine.words import count, factor, term

__all__ = [
    "PROBABILITY",
    "Area",
    "Axis",
    "Choice",
    "ColourScale",
    "Contours",
    "Data",
    "Frame",
    "Kept",
    "Lab",
    "Layers",
    "Line",
    "Mark",
    "Marks",
    "Panel",
    "Points",
    "Raster",
    "Run",
    "Sample",
    "Segments",
    "Slider",
    "Text",
    "TextBox",
    "Toggle",
    "arrow",
    "class_points",
    "contour",
    "count",
    "error_scale",
    "factor",
    "probability_map",
    "regions",
    "ring",
    "term",
    "trail",
]
