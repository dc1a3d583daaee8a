"""The Jupyter host: ipywidgets for the controls, and an anywidget for the figure."""

import base64
import contextlib
import io
import json
import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from logitbook.core.html_tags import Html, tag
from logitbook.labs.engine import markup
from logitbook.labs.engine.controls import Choice, Control, Slider, Toggle
from logitbook.labs.engine.declaration import Lab, Settings
from logitbook.labs.engine.player import Message, message
from logitbook.labs.engine.values import LabValues

HERE = Path(__file__).parent
WIDGET = "application/vnd.jupyter.widget-view+json"
# In place of a widget whose kernel has gone, Jupyter shows only an error.
HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(.lab-still) + .jp-OutputArea-child:not(:has(.lab)) { display: none }"
)


class FigureWidget(anywidget.AnyWidget):
    # anywidget takes one module with no relative imports, so the files are joined.
    _esm = "".join(
        re.sub(r"(?m)^import .*", "", file.read_text("utf-8")) for file in sorted(HERE.glob("*.js"))
    )
    _css = (HERE / "lab.css").read_text("utf-8")
    markup = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)


def make_widget(control: Control, value: Any) -> Any:
    common = {"description": control.label, "value": value}
    if isinstance(control, Toggle):
        return ipywidgets.Checkbox(indent=False, **common)
    if isinstance(control, Choice):
        options = [(label, option) for option, label in control.options.items()]
        return ipywidgets.Dropdown(options=options, **common)
    if not isinstance(control, Slider):
        return ipywidgets.Textarea(rows=3, **common)
    if control.whole:
        return ipywidgets.IntSlider(min=control.low, max=control.high, **common)
    if control.log:
        # With a step, the widget would move a rate of 2 to 1.995 as soon as it was shown.
        ends = {"min": math.log10(control.low), "max": math.log10(control.high)}
        return ipywidgets.FloatLogSlider(step=None, readout_format=".3", **ends, **common)
    decimals = -math.floor(math.log10((control.high - control.low) / 300))
    step = 10**-decimals
    on_a_step = abs(math.remainder(value - control.low, step)) < 1e-9  # or it would be moved too
    ends = {"min": control.low, "max": control.high}
    return ipywidgets.FloatSlider(
        step=step if on_a_step else None, readout_format=f".{max(decimals, 0)}f", **ends, **common
    )


class LabBox(LabValues, ipywidgets.VBox):  # type: ignore[misc]
    """A live lab. `controls` holds its widgets by name."""

    def __init__(
        self, lab: Lab, algorithm: Callable[..., Any] | None, changes: Settings, simple: bool
    ) -> None:
        LabValues.__init__(self, lab, algorithm, changes)
        self.serial = 0
        self.request = None  # the front end's last, which a frame answers
        self.setting_several = False
        settings = lab.settings(**changes)
        self.view = FigureWidget()
        self.still_class = f"lab-still-{self.view.model_id}"
        hide_still = tag("style", Html(f".{self.still_class} {{ display: none }}"))
        first = message(self.lab, settings, self.lab.at(**settings))
        self.view.markup = markup.figure(self.lab, first, simple) + hide_still
        self.view.on_msg(self._receive)
        for control in lab.controls:
            widget = self.controls[control.name]
            widget.add_class(f"lab-{type(control).__name__.lower()}")
            widget.observe(partial(self._moved, control.name), "value")
        for name in markup.folded(lab, simple):
            self.controls[name].add_class("lab-folded")
        row = ipywidgets.Box(list(self.controls.values())).add_class("lab-controls")
        ipywidgets.VBox.__init__(self, [self.view, row])
        self.add_class("lab").add_class("lab-stack").add_class(f"lab-{lab.name}")
        self._refresh()

    def _holder(self, control: Control, value: Any) -> Any:
        return make_widget(control, value)

    def __repr__(self) -> str:
        return f"Lab: {self.lab.title}. Run this cell to bring it to life."

    def set(self, **changes: Any) -> None:
        """Move several controls, and draw once."""
        self.setting_several = True
        try:
            super().set(**changes)
        finally:
            self.setting_several = False
        self._refresh()

    def _moved(self, name: str, _change: object) -> None:
        if not self.setting_several and self.settings != self.shown:
            if name in self.lab.sources:
                self._own_points = None
            self._refresh()

    def _refresh(self) -> None:
        self.shown = self.settings
        self._show(self.player.start(self.shown))

    def _show(self, frame: Message) -> None:
        self.serial += 1
        place = {"serial": self.serial, "request": self.request}
        self.view.frame = json.dumps(
            {"settings": self.shown, **self.player.abridged(frame), **place}, separators=(",", ":")
        )

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if "set" in request:
            self.request = request["id"]
            try:
                self.set(**request["set"])
            except ValueError as problem:  # or the front end would wait for ever
                self._show({"error": str(problem), "yours": self.player.algorithm is not None})
        elif "whole" in request:
            self.player.sent = {}
            self._refresh()
        elif "book" in request:
            self.player.use(None)
            self._refresh()
        elif request.get("more") == self.serial:
            self._show(self.player.more())

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """With a still picture, which a saved notebook shows where there is no kernel."""
        bundle = {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
        parts = [tag("style", Html(HIDE_DEAD_WIDGET)), tag("p", repr(self))]
        with contextlib.suppress(Exception):  # the reader's algorithm failed: the live lab says so
            file = io.BytesIO()
            self.figure().savefig(file, format="png", dpi=72)
            png = bundle["image/png"] = base64.b64encode(file.getvalue()).decode()
            parts.append(tag("img", src=f"data:image/png;base64,{png}", alt=self.lab.title))
        return {**bundle, "text/html": tag("div", parts, class_=f"lab-still {self.still_class}")}

    def _ipython_display_(self) -> None:
        """As two outputs, since Jupyter prefers even a dead widget. A live one hides the other."""
        still = self._repr_mimebundle_()
        widget = {WIDGET: still.pop(WIDGET), "text/plain": ""}
        display(still, widget, raw=True)
