"""Compares what a browser paints for a lab with matplotlib's picture of the same frame."""

import io

import hosts
import numpy as np
from PIL import Image, ImageFilter

from logitbook.labs.engine.drawing import still
from logitbook.labs.engine.panel import HEIGHT, WIDTH

BLUR = 3  # in points: enough to hide the differences between fonts, dashes and outlines
TOLERANCE = 50  # of 255, in any channel of any pixel
NO_HALO = ".lab-marks text { stroke: none !important }"  # matplotlib's text has none


def _inside_the_axes(image, panel, box=None):
    left, top, width, height = map(round, panel.box)
    small = image.convert("RGB").resize((WIDTH, HEIGHT), Image.Resampling.BOX, box)
    inside = small.crop((left + 2, top + 2, left + width - 2, top + height - 2))
    return np.asarray(inside.filter(ImageFilter.GaussianBlur(BLUR)), dtype=int)


def _painted(picture, panel):
    """A screenshot is rounded out to whole pixels, which would shift and stretch the picture."""
    image, place = Image.open(io.BytesIO(picture.screenshot(style=NO_HALO))), picture.bounding_box()
    left, top = place["x"] % 1, place["y"] % 1
    right, bottom = (
        min(left + place["width"], image.width),
        min(top + place["height"], image.height),
    )
    return _inside_the_axes(image, panel, (left, top, right, bottom))


def _by_matplotlib(panel, frame):
    file = io.BytesIO()
    still([panel], frame).savefig(file, format="png", dpi=144)
    image = Image.open(file)
    return image.crop((0, image.height - 2 * HEIGHT, 2 * WIDTH, image.height))  # less its title


def assert_looks_like_matplotlib(lab, declared, **changes):
    hosts.assert_shows(lab, declared, **changes)
    for panel in declared.panels_at(declared.settings(**changes)):
        picture = lab.locator(f".lab-panels:not([hidden]) [data-panel={panel.name}] > svg")
        picture.evaluate("svg => svg.scrollIntoView({block: 'center', behavior: 'instant'})")
        painted = _painted(picture, panel)
        expected = _inside_the_axes(_by_matplotlib(panel, declared.at(**changes)), panel)
        assert np.abs(painted - expected).max() < TOLERANCE, panel.name
