"""A lab's declaration: its controls, its panels and its frame function."""

import inspect
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from logitbook.labs.engine.controls import Choice, Control, Slider, Toggle
from logitbook.labs.engine.data import Data, Sample, sample_of
from logitbook.labs.engine.marks import Mark
from logitbook.labs.engine.panel import Panel

Settings = dict[str, Any]
Marks = Mapping[str, Sequence[Mark]]  # by panel name
RESERVED = {"name", "algorithm", "simple", "lab", "v"}  # by the call that shows a lab, and links


@dataclass(frozen=True)
class Frame:
    """Marks by panel name, readouts by name, and a sentence or two on what happened.

    A `partial` frame is an early picture of a slow one: it has no readouts, and more follow.
    `end` is the last value of the lab's `play` control that changes anything, where known.
    `rule` is the formula at work, with its present numbers; those that a control sets go between
    asterisks. `idle` has a sentence for each control that has no effect now, saying why.
    """

    marks: Marks
    readouts: Mapping[str, float] = field(default_factory=dict)
    note: str = ""
    partial: bool = False
    end: int | None = None
    rule: str = ""
    idle: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Lab:
    """`frame` takes each control's value by name and returns a Frame, or yields several.

    `readouts` maps names to labels. Where the axes or the backdrop depend on a Choice, `scene`
    names it and `panels` maps each of its values to panels. `play` names the whole-number
    slider that Play and Step move. `algorithm` is the taught function that a reader may
    replace; `frame` gets it as its `algorithm` argument. With `data` the reader may edit the
    points, and `frame` gets them as a Sample. The `folded` controls wait behind a button. A preset
    changes only the settings that it names.
    """

    name: str
    title: str
    controls: Sequence[Control]
    panels: Sequence[Panel] | Mapping[str, Sequence[Panel]]
    frame: Callable[..., Frame | Iterator[Frame]]
    readouts: Mapping[str, str]
    presets: Mapping[str, Settings] = field(default_factory=dict)
    scene: str = ""
    play: str = ""
    algorithm: Callable[..., Any] | None = None
    data: Data | None = None
    folded: Collection[str] = ()

    def __post_init__(self) -> None:
        try:
            self._check_controls()
            self._check_references()
        except ValueError as problem:
            raise ValueError(f"The {self.name} lab is declared wrongly. {problem}") from None

    def _check_controls(self) -> None:
        names = self.setting_names
        for name in names:
            if name in RESERVED or names.count(name) > 1:
                raise ValueError(f"The name {name!r} is taken, so give that control another.")
        for changes in [{}, *self.presets.values()]:
            self.settings(**changes)
        arguments = names + ["algorithm"] * bool(self.algorithm)
        try:
            inspect.signature(self.frame).bind(**dict.fromkeys(arguments))
        except TypeError as problem:
            raise ValueError(f"Its `frame` must take {', '.join(arguments)}: {problem}.") from None

    def _check_references(self) -> None:
        for name in {*self.folded, *self.sources} - {control.name for control in self.controls}:
            raise ValueError(f"It folds or takes its points from {name!r}, which is no control.")
        sliders = {c.name: c for c in self.controls if isinstance(c, Slider)}
        if self.play and not (self.play in sliders and sliders[self.play].whole):
            raise ValueError(f"`play` must name a slider of whole numbers, not {self.play!r}.")
        options = {c.name: set(c.options) for c in self.controls if isinstance(c, Choice)}
        if set(self.scenes) != (options.get(self.scene) if self.scene else {""}):
            raise ValueError("`scene` must name a Choice, and `panels` have a key for each option.")
        toggles = {c.name for c in self.controls if isinstance(c, Toggle)}
        for panel in [panel for panels in self.scenes.values() for panel in panels]:
            for name in {*(panel.drag or ()), *(panel.turns or ())} - sliders.keys():
                raise ValueError(f"The panel {panel.name} drags {name!r}, which is no Slider.")
            for name in panel.toggles.keys() - toggles:
                raise ValueError(f"The panel {panel.name} toggles {name!r}, which is no Toggle.")

    @property
    def scenes(self) -> Mapping[str, Sequence[Panel]]:
        return self.panels if isinstance(self.panels, Mapping) else {"": self.panels}

    @property
    def setting_names(self) -> list[str]:
        return [control.name for control in self.controls] + ["data"] * bool(self.data)

    @property
    def sources(self) -> Sequence[str]:
        """The controls that choose the book's points."""
        return self.data.sources if self.data else ()

    def panels_at(self, settings: Settings) -> Sequence[Panel]:
        scene = self.scenes[settings.get(self.scene, "")]
        return [panel for panel in scene if panel.when.items() <= settings.items()]

    def settings(self, **changes: Any) -> Settings:
        """The defaults with `changes` made, each one checked."""
        known = self.setting_names
        for name in changes.keys() - known:
            raise ValueError(
                f"The {self.name} lab has no control {name!r}. It has {', '.join(known)}."
            )
        settings = {c.name: c.accept(changes.get(c.name, c.default)) for c in self.controls}
        return settings | ({"data": self.data.accept(changes.get("data"))} if self.data else {})

    def sample(self, settings: Settings) -> Sample:
        if not self.data:
            raise ValueError(f"The {self.name} lab has no points to edit.")
        panel = next(each for each in self.panels_at(settings) if each.name == self.data.panel)
        return sample_of(self.data, panel, settings["data"], *map(settings.get, self.sources))

    def around(self, settings: Settings) -> Lab:
        """This lab, with longer axes if its points would not fit on them."""
        if not self.data or (sample := self.sample(settings)).panel.holds(*sample.places).all():
            return self
        old = sample.panel.x
        new = old.around(np.ravel(sample.inputs))

        def widened(panel: Panel) -> Panel:
            y = replace(new, label=panel.y.label) if panel.square else panel.y
            return replace(panel, x=new, y=y) if panel.x is old else panel

        scenes = {name: [*map(widened, panels)] for name, panels in self.scenes.items()}
        return replace(self, panels=scenes)

    def frames(
        self, settings: Settings, algorithm: Callable[..., Any] | None = None
    ) -> Iterator[Frame]:
        panels = [panel.name for panel in self.panels_at(settings)]
        extra: Settings = {"algorithm": algorithm or self.algorithm} if self.algorithm else {}
        remarks = []
        if self.data:
            extra["data"] = sample = self.sample(settings)
            remarks = sample.remarks
        if self.data and self.data.needed and not len(sample):
            result: Any = Frame(dict.fromkeys(panels, ()), dict.fromkeys(self.readouts, math.nan))
        else:
            result = self.frame(**settings | extra)
        for frame in [result] if isinstance(result, Frame) else result or []:
            self._require("marks", frame.marks, panels)
            if not frame.partial:
                self._require("readouts", frame.readouts, self.readouts)
                note = " ".join([*remarks, frame.note]).strip()
                yield replace(frame, note=note, idle={**frame.idle, **self._overruled(settings)})
                return
            yield frame
        raise ValueError(
            f"The {self.name} lab's `frame` must end with a Frame that is not partial."
        )

    def _overruled(self, settings: Settings) -> dict[str, str]:
        """The controls that choose the book's points, while the reader's are on show."""
        return {
            c.name: f"The points are your own. Changing “{c.label}” puts them aside."
            for c in self.controls
            if c.name in self.sources and settings["data"] is not None
        }

    def _require(self, what: str, given: Collection[str], declared: Collection[str]) -> None:
        if set(given) != set(declared):
            raise ValueError(
                f"The {self.name} lab's frame has {what} for {list(given)}, "
                f"but the lab declares {list(declared)}."
            )

    def at(self, algorithm: Callable[..., Any] | None = None, **changes: Any) -> Frame:
        """The finished frame at these settings."""
        *_, last = self.frames(self.settings(**changes), algorithm)
        return last
