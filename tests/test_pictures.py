"""Each kind of mark, on each scale, is where matplotlib puts it and in the same colour."""

import base64
import io
import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hosts import vertices
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image
from test_labs import every_lab

from logitbook.labs.engine import (
    PROBABILITY,
    Area,
    Axis,
    Frame,
    Lab,
    Layers,
    Line,
    Panel,
    Points,
    Raster,
    Segments,
    Text,
    arrow,
    contour,
    error_scale,
    markup,
)
from logitbook.labs.engine.axes import SCALES, UNITS
from logitbook.labs.engine.drawing import still
from logitbook.labs.engine.marks import MARKERS
from logitbook.labs.engine.panel import HEIGHT
from logitbook.labs.engine.player import message
from logitbook.style import INK, PAGE

AXES = {
    "linear": Axis("", -3, 70),
    "log": Axis("", 0.02, 90, "log", (1, 10)),
    "asinh": Axis("", -4, 300, "asinh", (0, 10)),
    "reversed": Axis("", 60, -1),
}
PANELS = {
    f"{x}-{y}": Panel("panel", "", "", AXES[x], AXES[y], colour_bar=PROBABILITY)
    for x, y in itertools.product(AXES, AXES)
    if "linear" in (x, y) or x == y
}
every_panel = pytest.mark.parametrize("panel", PANELS.values(), ids=PANELS)
X, Y = np.array([0.1, 2, 45, 9]), np.array([30, 0.5, 4, 55])
BANDS = error_scale((0, 1, 2, 5, 50))
THEMED = {INK: "currentColor", PAGE: "var(--lab-page)"}
ROUNDING = 0.06  # points


def parsed(lab, frame):
    html = markup.figure(lab, message(lab, lab.settings(), frame))
    return ElementTree.fromstring(f'<page xmlns:xlink="xlink">{html}</page>')


def live(lab, frame):
    """The elements that a page gets for each panel, with their places in points from its foot."""
    page = parsed(lab, frame)
    shown = next(
        scene for scene in page.iterfind(".//*[@data-scene]") if "hidden" not in scene.attrib
    )
    panels = []
    for layer in shown.iterfind(".//*[@class='lab-marks']"):
        left, top, *size = (float(layer.get(name)) for name in ["x", "y", "width", "height"])
        per_unit = np.divide(size, [float(n) for n in layer.get("viewBox").split()[2:]])
        places = [vertices(element.attrib) * per_unit + (left, top) for element in layer]
        panels.append([(e, p * (1, -1) + (0, HEIGHT)) for e, p in zip(layer, places, strict=True)])
    return [
        marks for marks, panel in zip(panels, shown, strict=True) if "hidden" not in panel.attrib
    ]


def both(panel, mark):
    """The live elements of one mark, and matplotlib's axes with it drawn."""
    frame = Frame({"panel": [mark]})
    (elements,) = live(Lab("trial", "", [], [panel], lambda: frame, {}), frame)
    return elements, still([panel], frame).axes[0]


def in_points(ax, x, y):
    places = np.column_stack(np.broadcast_arrays(x, y))
    return ax.transData.transform(places) * 72 / ax.figure.dpi


def test_every_scale_is_tried():
    assert {axis.scale for axis in AXES.values()} == set(SCALES)


@pytest.mark.parametrize("axis", AXES.values(), ids=AXES)
def test_an_axis_is_matplotlibs_scale_of_that_name(axis):
    ax = Figure().subplots()
    ax.set(xscale=axis.scale, xlim=(axis.low, axis.high))

    @settings(max_examples=30, deadline=None, derandomize=True)
    @given(st.floats(0.001, 1000))
    def agrees(value):
        share = (ax.transData - ax.transAxes).transform((value, 0.5))[0]
        assert axis.share(value) == pytest.approx(share, abs=1e-9)
        assert axis.at(share) == pytest.approx(value)
        assert axis.holds(value) == (0 <= round(share, 12) <= 1)

    agrees()


@every_panel
@pytest.mark.parametrize("dashed", [False, True])
def test_a_line(panel, dashed):
    ((path, places),), ax = both(panel, Line(X, Y, "#123456", 3, dashed))
    assert places == pytest.approx(in_points(ax, X, Y), abs=ROUNDING)
    (line,) = ax.lines
    assert np.array_equal(line.get_data(), [X, Y]) and path.get("d").count("M") == 1
    assert path.get("stroke") == line.get_color() == "#123456" and path.get("fill") == "none"
    assert float(path.get("stroke-width")) / UNITS == line.get_linewidth() == 3
    assert (path.get("stroke-dasharray") != "none") == line.is_dashed() == dashed


@every_panel
def test_segments(panel):
    ((path, places),), ax = both(panel, Segments(X.reshape(2, 2), Y.reshape(2, 2), "#123456"))
    assert places == pytest.approx(in_points(ax, X, Y), abs=ROUNDING)
    assert path.get("d").count("M") == 2 and path.get("stroke") == ax.lines[0].get_color()
    broken = np.insert(np.column_stack([X, Y]), [2, 4], np.nan, axis=0)
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), broken)


@every_panel
def test_points(panel):
    ((path, places),), ax = both(panel, Points(X, Y, "#123456", edge="#abcdef"))
    assert places == pytest.approx(in_points(ax, X, Y), abs=ROUNDING)
    (dots,) = ax.collections
    assert np.array_equal(dots.get_offsets(), np.column_stack([X, Y]))
    assert path.get("fill") == to_hex(dots.get_facecolor()[0]) == "#123456"
    assert path.get("stroke") == to_hex(dots.get_edgecolor()[0]) == "#abcdef"


@every_panel
def test_points_coloured_by_their_values(panel):
    values = np.array([7, 0.5, 1, 0.2])  # one is on the edge of a band
    elements, ax = both(panel, Points(X, Y, values=values, scale=BANDS))
    expected = in_points(ax, X, Y)
    colours = [to_hex(colour) for colour in ax.collections[0].to_rgba(values)]
    assert [path.get("fill") for path, _ in elements] == colours[:3] and len(set(colours)) == 3
    for path, places in elements:
        own = np.equal(colours, path.get("fill"))
        assert places == pytest.approx(expected[own], abs=ROUNDING)


@pytest.mark.parametrize("marker", MARKERS)
def test_a_marker_is_centred_and_as_wide_as_its_size(marker, new_page):
    viewport = PANELS["linear-linear"].viewport
    ((_, attributes, _),) = Points(5, 20, marker=marker, size=12).svg(viewport)
    page = new_page()
    page.set_content(f'<svg><path d="{attributes["d"]}"/></svg>')
    box = page.locator("path").evaluate(
        "path => ['x', 'y', 'width', 'height'].map(name => path.getBBox()[name])"
    )
    assert box == pytest.approx([*(viewport.place(5, 20)[0] - 60), 120, 120], abs=1)


@every_panel
def test_an_area(panel):
    ((path, places),), ax = both(panel, Area(X, Y, "#123456", 0.3))
    assert places == pytest.approx(in_points(ax, X, Y), abs=ROUNDING)
    (patch,) = ax.patches
    assert np.array_equal(patch.get_xy()[:-1], np.column_stack([X, Y]))
    assert path.get("fill") == to_hex(patch.get_facecolor()) == "#123456"
    assert float(path.get("opacity")) == patch.get_alpha() == 0.3


@every_panel
def test_layers(panel):
    x, y = np.r_[X[:3], X[1:]], np.r_[Y[:3], Y[1:]]
    ((path, places),), ax = both(panel, Layers(x, y, [[0, 3, 6]], ["#0000ff"], [1], 0.4))
    assert places == pytest.approx(in_points(ax, x, y), abs=ROUNDING)
    (patch,) = ax.patches
    assert np.array_equal(patch.get_path().vertices, np.column_stack([x, y]))
    assert path.get("d").count("M") == len(patch.get_path().to_polygons(closed_only=False)) == 2
    assert "#0000ff 40%" in path.get("fill") and to_hex(patch.get_facecolor()) == "#9999ff"


@every_panel
@pytest.mark.parametrize(("align", "anchor"), [("left", "start"), ("right", "end")])
def test_text(panel, align, anchor):
    ((text, places),), ax = both(panel, Text(2, 30, "<$1 & $2>", "#123456", align, 9))
    assert places == pytest.approx(in_points(ax, 2, 30), abs=ROUNDING)
    (words,) = ax.texts
    assert words.get_position() == (2, 30) and text.text == words.get_text() == "<$1 & $2>"
    assert (text.get("text-anchor"), words.get_horizontalalignment()) == (anchor, align)
    assert text.get("fill") == words.get_color() == "#123456"
    assert float(text.get("font-size")) / UNITS == words.get_fontsize() == 9


@every_panel
def test_a_raster(panel):
    x, y = panel.grid(9)
    values = np.random.RandomState(0).uniform(0, 6, x.shape)
    ((image, ((left, top),)),), ax = both(panel, Raster(values, replace(BANDS, alpha=1)))
    png = Image.open(io.BytesIO(base64.b64decode(image.get("href").partition(",")[2])))
    width, height = (float(image.get(name)) / UNITS for name in ["width", "height"])
    across, up = in_points(ax, x.ravel(), y.ravel()).T
    columns, rows = (across - left) / width * png.width, (top - up) / height * png.height
    assert np.r_[columns, rows] % 1 == pytest.approx(0.5, abs=0.01)  # each at a pixel's centre
    expected = ax.images[0].to_rgba(values.ravel(), bytes=True)[:, :3].astype(int)
    shown = np.asarray(png.convert("RGB"))[rows.astype(int), columns.astype(int)]
    assert shown == pytest.approx(expected, abs=1)

    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    painted = np.asarray(canvas.buffer_rgba())[::-1, :, :3]
    for way in (-1, 1):  # near both edges of each inner pixel
        places = np.column_stack([across + way * width / 22, up + way * height / 22])
        column, row = (places * ax.figure.dpi / 72).astype(int).T.reshape(2, 9, 9)[:, 1:-1, 1:-1]
        assert painted[row, column] == pytest.approx(expected.reshape(9, 9, 3)[1:-1, 1:-1], abs=1)


@every_panel
def test_a_contour_is_matplotlibs(panel):
    x, y = panel.grid(25)
    across, up = panel.x.share(x), panel.y.share(y)
    values = (across - 0.3) ** 2 + 3 * (up - 0.6) ** 2
    line = contour(panel, values, 0.07)
    ours = np.column_stack([panel.x.share(line.x.ravel()), panel.y.share(line.y.ravel())])
    theirs = np.vstack(Figure().subplots().contour(across, up, values, [0.07]).allsegs[0])
    distances = np.linalg.norm(ours[:, None] - theirs, axis=2)
    assert len(ours) > 40 and max(distances.min(0).max(), distances.min(1).max()) < 1e-9


@every_panel
def test_an_arrow_has_its_head_at_its_end(panel):
    ((_, (tail, tip, barb, _, other)),), ax = both(panel, arrow(panel, [1, 40], [50, 2]))
    assert np.array([tail, tip]) == pytest.approx(in_points(ax, [1, 50], [40, 2]), abs=ROUNDING)
    back = (tail - tip) / np.hypot(*(tail - tip))
    assert (barb + other) / 2 == pytest.approx(tip + 7 * back, abs=0.15)
    assert np.hypot(*(barb - other)) == pytest.approx(7, abs=0.15)


def test_ink_follows_the_page_and_a_far_point_keeps_its_direction():
    ((path, (near, far)),), ax = both(PANELS["linear-linear"], Line([0, 3e12], [0, -1e12], INK))
    step = np.diff(in_points(ax, [0, 3], [0, -1]), axis=0)[0]
    assert (far - near) / np.hypot(*(far - near)) == pytest.approx(step / np.hypot(*step), abs=1e-4)
    assert path.get("stroke") == "currentColor"


@every_lab
def test_a_labs_marks_lie_on_its_backdrops_axes(lab):
    """The backdrop and the marks are placed by different code, and share only the panel's box."""
    for svg in parsed(lab, lab.at()).iterfind(".//*[@data-panel]/svg"):
        layer = svg.find("*[@class='lab-marks']")
        if layer.get("height") == str(HEIGHT):  # a bare panel, which has no axes
            continue
        left, top, width, height = (float(layer.get(n)) for n in ["x", "y", "width", "height"])
        outline = next(itertools.islice(svg.iter("path"), 1, None))  # the figure's comes first
        corners = np.reshape(re.findall(r"[\d.]+", outline.get("d")), (-1, 2)).astype(float)
        box = [*corners.min(axis=0), *corners.max(axis=0)]
        assert box == pytest.approx([left, top, left + width, top + height], abs=0.11)


@every_lab
def test_a_labs_lines_are_where_its_still_figure_has_them(lab):
    frame = lab.at()
    for panel, elements in zip(lab.panels_at(lab.settings()), live(lab, frame), strict=True):
        bare = len(still([panel], Frame({panel.name: []})).axes[0].lines)
        ax = still([panel], frame).axes[0]
        ax.figure.draw_without_rendering()
        paths = [(path, places) for path, places in elements if "stroke-dasharray" in path.attrib]
        for (path, places), line in zip(paths, ax.lines[bare:], strict=True):
            expected = in_points(ax, *line.get_data())
            expected = expected[np.isfinite(expected).all(axis=1)]
            ends = [0, -1] if len(expected) else []
            assert places[ends] == pytest.approx(expected[ends], abs=ROUNDING)
            assert path.get("stroke") == THEMED.get(line.get_color(), line.get_color())
