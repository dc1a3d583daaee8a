"""A lab's figure as HTML, with a first frame in it. Both hosts show this."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from logitbook.core.html_tags import Html, tag
from logitbook.labs.engine.axes import UNITS, Axis, Viewport
from logitbook.labs.engine.controls import Slider
from logitbook.labs.engine.data import LARGEST, MOST_POINTS
from logitbook.labs.engine.declaration import Lab
from logitbook.labs.engine.drawing import backdrop
from logitbook.labs.engine.marks import Area, Element, Line, Mark, Points
from logitbook.labs.engine.panel import HEIGHT, WIDTH, Panel
from logitbook.labs.engine.player import Message

SWATCH = Viewport(Axis("", 0, 1), Axis("", 0, 1), 20, 12)  # a sample of a mark, in a key
SIMPLE_PANELS = 2
BY_POINTER = "Drag a point, or click a gap to add one."
BY_KEYS = "N, P: next, previous point. Arrows: move. F: flip. A: add. Delete: remove."
POINT_ACTIONS = {
    "add": "Add",
    "flip": "Flip",
    "remove": "Remove",
    "undo": "Undo",
    "clear": "Clear",
    "restore": "Book's points",
    "copy": "Copy points",
}


def _elements(elements: Iterable[Element]) -> list[Html]:
    return [tag(name, text, **attributes) for name, attributes, text in elements]


def _swatch(mark: Mark) -> Html:
    if isinstance(mark, Points):
        mark = replace(mark, x=[0.5], y=[0.5])
    elif isinstance(mark, Line):
        mark = replace(mark, x=[0, 1], y=[0.5, 0.5])
    elif isinstance(mark, Area):
        mark = replace(mark, x=[0, 1, 1, 0], y=[0, 0, 1, 1])
    return tag("svg", _elements(mark.svg(SWATCH)), viewBox="0 0 200 120", aria_hidden="true")


def folded(lab: Lab, simple: bool) -> set[str]:
    """The controls that wait behind the button. A simple lab shows only those that are dragged."""
    if not simple:
        return set(lab.folded)
    dragged = {name for panel in lab.panels_at(lab.settings()) for name in panel.drag or ()}
    return {control.name for control in lab.controls} - dragged


def _pointing(lab: Lab, panel: Panel, is_editable: bool) -> str | None:
    """What pointing at the panel does. Each axis is a table of its values, evenly spaced."""
    if not (panel.drag or panel.turns or panel.toggles or is_editable):
        return None
    sliders = {c.name: [c.name, c.low, c.high] for c in lab.controls if isinstance(c, Slider)}
    pointing: dict[str, Any] = {
        name: axis.at(np.linspace(0, 1, 2 if axis.scale == "linear" else 61)).tolist()
        for name, axis in [("x", panel.x), ("y", panel.y)]
    }
    for way, names in [("drag", panel.drag), ("turns", panel.turns)]:
        pointing[way] = names and [sliders[name] for name in names]
    return json.dumps({**pointing, "toggles": panel.toggles or None, "points": is_editable})


def _panel(lab: Lab, panel: Panel, scene: str, first: Message, classes: str) -> Html:
    left, top, width, height = panel.box
    is_editable = lab.data is not None and lab.data.panel == panel.name
    pointing = _pointing(lab, panel, is_editable)
    elements = first["panels"].get(panel.name, []) if scene == first["scene"] else []
    box: dict[str, Any] = {"x": left, "y": top, "width": width, "height": height}
    view = f"0 0 {width * UNITS} {height * UNITS}"
    picture = tag(
        "svg",
        Html(backdrop(panel, lab.name + scene + panel.name)),
        tag("svg", _elements(elements), class_="lab-marks", viewBox=view, **box),
        tag("rect", class_="lab-pad", data_pointing=pointing, **box) if pointing else "",
        tag("circle", class_="lab-chosen", r=9, hidden=True) if is_editable else "",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="application" if is_editable else "img",
        tabindex="0" if is_editable else None,
        aria_label=f"{panel.description} {BY_KEYS}" if is_editable else panel.description,
    )
    key = [tag("span", _swatch(mark), label) for label, mark in panel.key.items()]
    return tag(
        "div",
        tag("div", panel.title, class_="lab-panel-title"),
        picture,
        tag("div", key, class_="lab-key"),
        class_=f"lab-panel {classes}",
        data_panel=panel.name,
        hidden=panel.name not in first["panels"],
    )


def _stage(lab: Lab, first: Message, simple: bool) -> Html:
    """The panels of every scene. On a phone one shows at a time, and the tabs choose it."""
    shown = list(first["panels"])
    extra = shown[SIMPLE_PANELS:] if simple else []

    def classes(panel: Panel) -> str:
        return "lab-front" if panel.name == shown[0] else "lab-folded" * (panel.name in extra)

    tabs = [
        button(
            panel.title,
            "tab",
            class_=classes(panel),
            data_for=panel.name,
            aria_pressed=str(panel.name == shown[0]).lower(),
            hidden=panel.name not in shown,
        )
        for panel in {each.name: each for scene in lab.scenes.values() for each in scene}.values()
    ]
    scenes = [
        tag(
            "div",
            [_panel(lab, panel, scene, first, classes(panel)) for panel in panels],
            class_="lab-panels",
            data_scene=scene,
            hidden=scene != first["scene"],
        )
        for scene, panels in lab.scenes.items()
    ]
    return tag("div", tag("div", tabs, class_="lab-tabs"), scenes, class_="lab-stage")


def button(label: str, action: str, **attributes: Any) -> Html:
    return tag("button", label, type="button", data_action=action, **attributes)


def _points_bar(lab: Lab, first: Message, classes: str) -> Html:
    if not lab.data:
        return Html()
    rules = {"most": MOST_POINTS, "largest": LARGEST, "columns": lab.data.columns}
    return tag(
        "div",
        tag("span", BY_POINTER, class_="lab-by-pointer"),
        tag("span", BY_KEYS, class_="lab-by-keys"),
        tag("span", [button(label, action) for action, label in POINT_ACTIONS.items()]),
        class_=f"lab-points {classes}",
        role="group",
        aria_label="The points",
        data_rules=json.dumps({**rules, "sources": lab.sources}),
        data_book=first["points"],
    )


def _buttons(lab: Lab, simple: bool) -> Html:
    extra = "lab-folded" if simple else None
    buttons = [
        button(label, action, data_control=c.name, data_low=c.low, data_high=c.high, class_=extra)
        for c in lab.controls
        if isinstance(c, Slider) and c.name == lab.play
        for label, action in [("Play", "play"), ("Step back", "back"), ("Step", "step")]
    ]
    buttons += [tag("span", "Try:", class_=extra)] if lab.presets else []
    for label, changes in lab.presets.items():
        checked = {name: lab.settings(**changes)[name] for name in changes}
        buttons.append(button(label, "set", data_settings=json.dumps(checked), class_=extra))
    return tag("div", buttons, class_="lab-buttons")


def figure(
    lab: Lab, first: Message, simple: bool = False, controls: str = "", extra: Iterable[Html] = ()
) -> Html:
    """`controls` and `extra` buttons are the website's; a notebook brings its own widgets."""
    unless_simple, behind = "lab-folded" * simple, folded(lab, simple)
    tools = [
        button("Reset", "set", data_settings=json.dumps(first["settings"])),
        *extra,
        button("Full screen", "fullscreen"),
    ]
    head = [
        tag("div", f"Lab: {lab.title}", class_="lab-title"),
        tag("div", tools, class_="lab-tools"),
    ]
    yours = ["This lab is running your code. ", button("Use the book's version", "book")]
    readouts = [
        tag("label", label, tag("output", text, name=name, data_value=full, aria_live="off"))
        for name, label in lab.readouts.items()
        for text, full in [first["readouts"][name]]
    ]
    more = tag("details", tag("summary", "More controls"), class_="lab-more") if behind else ""
    idle = [
        tag("div", reason, data_idle=name, class_="lab-folded" if name in behind else None)
        for name in (control.name for control in lab.controls)
        for reason in [first["idle"].get(name, "")]
    ]
    rule = [tag("b" if index % 2 else "span", part) for index, part in enumerate(first["rule"])]
    return tag(
        "div",
        tag("div", head, class_="lab-head"),
        tag("div", yours, class_="lab-yours", hidden=True),
        _stage(lab, first, simple),
        _points_bar(lab, first, unless_simple),
        tag("div", tag("div", readouts, class_="lab-readouts"), more, class_="lab-strip"),
        controls,
        tag("div", tag("div", rule, class_=f"lab-rule {unless_simple}"), idle, class_="lab-asides"),
        _buttons(lab, simple),
        tag("div", first["note"], class_="lab-note"),
        tag("div", class_="lab-spoken", role="status"),
        class_="lab-figure lab-stack",
    )
