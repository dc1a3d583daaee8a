"""A lab's declaration: its controls, its panels and its frame function."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from logitbook.labs.engine.controls import Control
from logitbook.labs.engine.marks import Mark
from logitbook.labs.engine.panel import Panel

Settings = dict[str, Any]
Marks = Mapping[str, Sequence[Mark]]  # by panel name


@dataclass(frozen=True)
class Frame:
    """Marks by panel name, readouts by name, and a sentence or two on what happened.

    A `partial` frame is an early picture of a slow one: it has no readouts, and more follow.
    `end` is the last value of the lab's `play` control that changes anything, where known.
    """

    marks: Marks
    readouts: Mapping[str, float] = field(default_factory=dict)
    note: str = ""
    partial: bool = False
    end: int | None = None


@dataclass(frozen=True, eq=False)
class Lab:
    """`frame` takes each control's value by name and returns a Frame, or yields several.

    `readouts` maps names to labels. Where the axes or the backdrop depend on a Choice, `scene`
    names it and `panels` maps each of its values to panels. `play` names the whole-number
    slider that Play and Step move. `algorithm` is the taught function that a reader may
    replace; `frame` gets it as its `algorithm` argument.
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

    @property
    def scenes(self) -> Mapping[str, Sequence[Panel]]:
        return self.panels if isinstance(self.panels, Mapping) else {"": self.panels}

    def panels_at(self, settings: Settings) -> Sequence[Panel]:
        return self.scenes[settings.get(self.scene, "")]

    def settings(self, **changes: Any) -> Settings:
        """The defaults with `changes` made, each one checked."""
        known = [control.name for control in self.controls]
        for name in changes.keys() - known:
            raise ValueError(
                f"The {self.name} lab has no control {name!r}. It has {', '.join(known)}."
            )
        return {c.name: c.accept(changes.get(c.name, c.default)) for c in self.controls}

    def frames(
        self, settings: Settings, algorithm: Callable[..., Any] | None = None
    ) -> Iterator[Frame]:
        extra = {"algorithm": algorithm or self.algorithm} if self.algorithm else {}
        result = self.frame(**settings, **extra)
        yield from [result] if isinstance(result, Frame) else result

    def at(self, algorithm: Callable[..., Any] | None = None, **changes: Any) -> Frame:
        """The finished frame at these settings."""
        *_, last = self.frames(self.settings(**changes), algorithm)
        return last
