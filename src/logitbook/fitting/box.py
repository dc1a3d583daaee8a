"""The box for fitting a file. The website and Jupyter both show this one."""

import copy
import csv
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from logitbook import datasets
from logitbook.core.html_tags import Html
from logitbook.core.validation import Array
from logitbook.fitting import form, overview
from logitbook.fitting.analysis import Analysis, analyse
from logitbook.fitting.report import Fit

OF_COLUMNS = {"outcome", "positive", "counts", "trials", "ticked", "kinds", "gaps", "baselines"}


class Box:
    """`state` is plain data: a `file` or a `sample`, its `version`, and the `choices` made."""

    def __init__(self) -> None:
        self.state: dict[str, Any] = {"version": 0, "choices": {}}

    def restored(self, state: dict[str, Any]) -> Self:
        self.state = self.state | state
        return self

    def __repr__(self) -> str:
        return "The box for fitting a file. On the website, it is in chapter 11."

    def change(self, option: str, value: Any = None, column: str | None = None) -> None:
        """Open a `file` or a `sample`, or set a choice. An empty value unsets it."""
        if option in ("file", "sample"):
            choices = form.SAMPLES[value][1] if option == "sample" else {}
            self.state = {option: value, "version": self.state["version"] + 1, "choices": choices}
            return
        choices = copy.deepcopy(self.state["choices"])
        outdated = {"outcome": {"positive"}, "counts": {"trials"}, "trials": {"counts"}}
        for name in (
            OF_COLUMNS if option in ("sheet", "header", "encoding") else outdated.get(option, ())
        ):
            choices.pop(name, None)
        if option in ("kinds", "gaps"):
            choices.get("baselines", {}).pop(column, None)
        if option == "gaps" and isinstance(value, str) and value.strip():
            value = (
                [] if value == form.NO_WORDS else next(csv.reader([value], skipinitialspace=True))
            )
        place, name = (
            (choices, option) if column is None else (choices.setdefault(option, {}), column)
        )
        place.pop(name, None)
        if not isinstance(value, str) or value.strip():
            place[name] = value
        self.state = self.state | {"choices": choices}

    @property
    def _file(self) -> Path | None:
        if sample := self.state.get("sample"):
            return datasets.FOLDER / sample
        return Path(self.state["file"]) if self.state.get("file") else None

    def _analysis(self, progress: Callable[[float], object] = float) -> Analysis:
        file, version, choices = self._file, self.state["version"], self.state["choices"]
        return analyse(file, version, choices, progress) if file else Analysis()

    def html(self, progress: Callable[[float], object] = float) -> Html:
        if not self._file:
            return Html()
        return form.view(self._file.name, self._analysis(progress), self.state["choices"])

    @property
    def result(self) -> Fit | None:
        """The fit on show."""
        return self._analysis().fit

    @property
    def table(self) -> dict[str, Array]:
        """Every row of the file's columns, as the box read them."""
        found = self._analysis()
        if found.table is None:
            raise ValueError(found.problem or "The box has no file yet. Choose one in it first.")
        columns = overview.Columns()
        columns.doubts = {name: e.problem for name, e in found.entries.items() if e.problem}
        columns |= {n: overview.as_array(e.column) for n, e in found.entries.items() if e.column}
        return columns
