"""A lab's settings and readouts, which need no widgets."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from logitbook.core.validation import Array
from logitbook.labs.engine.controls import Control, Slider
from logitbook.labs.engine.declaration import Lab, Settings
from logitbook.labs.engine.player import Player


def _tidied(control: Control, value: Any) -> Any:
    """A widget hands back 10**log10(2), which is not quite 2, or a sum of steps not quite 0."""
    if not isinstance(control, Slider) or not isinstance(value, float):
        return value
    return float(f"{value:.12g}") if control.log else round(value, 12) + 0.0


class LabValues:
    """What `lab` returns where it cannot draw. `controls` holds each control's `value` by name."""

    def __init__(self, lab: Lab, algorithm: Callable[..., Any] | None, changes: Settings) -> None:
        settings = lab.settings(**changes)
        self.lab = lab.around(settings)
        self.player = Player(self.lab)
        self.player.use(algorithm)
        self.controls = {c.name: self._holder(c, settings[c.name]) for c in lab.controls}
        self._own_points = settings.get("data")

    def _holder(self, _control: Control, value: Any) -> Any:
        return SimpleNamespace(value=value)

    @property
    def settings(self) -> Settings:
        settings = {c.name: _tidied(c, self.controls[c.name].value) for c in self.lab.controls}
        return settings | ({"data": self._own_points} if self.lab.data else {})

    @property
    def data(self) -> tuple[Array, Array]:
        """The points on show, as (inputs, labels)."""
        sample = self.lab.sample(self.settings)
        return sample.inputs.copy(), sample.labels.copy()

    @property
    def readouts(self) -> dict[str, float]:
        return dict(self.lab.at(self.player.algorithm, **self.settings).readouts)

    def figure(self) -> Any:
        """The current picture as a matplotlib figure, to save or to change."""
        from logitbook.labs.engine.drawing import still

        frame = self.lab.at(self.player.algorithm, **self.settings)
        return still(self.lab.panels_at(self.settings), frame)

    def set(self, **changes: Any) -> None:
        """Move several controls."""
        settings = self.lab.settings(**changes)
        for name in changes.keys() & self.controls.keys():
            self.controls[name].value = settings[name]
        if self.lab.data and changes.keys() & {"data", *self.lab.sources}:
            self._own_points = settings["data"]

    def __repr__(self) -> str:
        return f"Lab: {self.lab.title}. Here it has `readouts` and `set`, but no picture."
