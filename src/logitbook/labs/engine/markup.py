"""A lab's figure as HTML, with a first frame in it. Both hosts show this."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from logitbook.core.html_tags import Html, tag
from logitbook.labs.engine.axes import UNITS, Axis, Viewport
from logitbook.labs.engine.controls import Slider
from logitbook.labs.engine.declaration import Lab, Settings
from logitbook.labs.engine.drawing import backdrop
from logitbook.labs.engine.marks import Area, Element, Line, Mark, Points
from logitbook.labs.engine.panel import HEIGHT, WIDTH, Panel
from logitbook.labs.engine.player import Message

SWATCH = Viewport(Axis("", 0, 1), Axis("", 0, 1), 20, 12)  # a sample of a mark, in a key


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


def _panel(lab: Lab, panel: Panel, scene: str, elements: list[Element]) -> Html:
    left, top, width, height = panel.box
    pointing = None
    if panel.drag or panel.toggles:
        limits = {"x": [panel.x.low, panel.x.high], "y": [panel.y.low, panel.y.high]}
        sliders = {c.name: [c.name, c.low, c.high] for c in lab.controls if isinstance(c, Slider)}
        drag = [sliders[name] for name in panel.drag] if panel.drag else None
        pointing = json.dumps({"drag": drag, "toggles": panel.toggles, **limits})
    box: dict[str, Any] = {"x": left, "y": top, "width": width, "height": height}
    view = f"0 0 {width * UNITS} {height * UNITS}"
    picture = tag(
        "svg",
        Html(backdrop(panel, lab.name + scene + panel.name)),
        tag("svg", _elements(elements), class_="lab-marks", viewBox=view, **box),
        tag("rect", class_="lab-pad", data_pointing=pointing, **box) if pointing else "",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        role="img",
        aria_label=panel.description,
    )
    key = [tag("span", _swatch(mark), label) for label, mark in panel.key.items()]
    return tag(
        "div",
        tag("div", panel.title, class_="lab-panel-title"),
        picture,
        tag("div", key, class_="lab-key"),
        class_="lab-panel lab-map" if panel.colour_bar else "lab-panel",
        data_panel=panel.name,
    )


def button(label: str, action: str, **attributes: Any) -> Html:
    return tag("button", label, type="button", data_action=action, **attributes)


def _buttons(lab: Lab, start: Settings, extra: Iterable[Html]) -> list[Html]:
    playback = [
        button("Play", "play", data_control=c.name, data_low=c.low, data_high=c.high)
        + button("Step back", "back")
        + button("Step", "step")
        for c in lab.controls
        if isinstance(c, Slider) and c.name == lab.play
    ]
    presets = [
        button(label, "set", data_settings=json.dumps(lab.settings(**changes)))
        for label, changes in lab.presets.items()
    ]
    reset = button("Reset", "set", data_settings=json.dumps(start))
    main = [*map(Html, playback), reset, *extra, button("Full screen", "fullscreen")]
    rows = [main, [tag("span", "Try:"), *presets]] if presets else [main]
    return [tag("div", row, class_="lab-buttons") for row in rows]


def figure(lab: Lab, first: Message, controls: str = "", extra: Iterable[Html] = ()) -> Html:
    """`controls` and `extra` buttons are the website's; a notebook brings its own widgets."""
    scenes = [
        tag(
            "div",
            [
                _panel(lab, panel, scene, first["panels"][panel.name] if shown else [])
                for panel in panels
            ],
            class_="lab-panels",
            data_scene=scene,
            hidden=not shown,
        )
        for scene, panels in lab.scenes.items()
        for shown in [scene == first["scene"]]
    ]
    readouts = [
        tag("label", label, tag("output", first["readouts"][name], name=name, aria_live="off"))
        for name, label in lab.readouts.items()
    ]
    yours = ["This lab is running your code. ", button("Use the book's version", "book")]
    return tag(
        "div",
        tag("div", f"Lab: {lab.title}", class_="lab-title"),
        tag("div", yours, class_="lab-yours", hidden=True),
        scenes,
        tag("div", readouts, class_="lab-readouts"),
        tag("div", first["note"], class_="lab-note"),
        controls,
        _buttons(lab, first["settings"], extra),
        tag("div", class_="lab-spoken", role="status"),
        class_="lab-figure",
    )
