"""The notebook's upload box."""

import base64
import io
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt

from logitbook.fitting.pipeline import fit_file
from logitbook.fitting.reading import is_workbook, read_table, sheets
from logitbook.fitting.report import Fit, as_html

INVITATION = "Choose a CSV, TSV or xlsx file of up to 10 MB. For a larger one, use fit_file."


class UploadBox(widgets.VBox):  # type: ignore[misc]
    """Upload a file and choose its columns. `result` holds the fit on show, or None."""

    def __init__(self) -> None:
        self.result: Fit | None = None
        self._busy = False
        wide = {"style": {"description_width": "7em"}}
        self.upload = widgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description="Choose a file")
        self.sheet = widgets.Dropdown(description="Sheet", **wide)
        marks = {"as the file suggests": None, "point (1.5)": ".", "comma (1,5)": ","}
        self.decimal = widgets.Dropdown(options=marks, description="Decimal mark", **wide)
        self.outcome = widgets.Dropdown(description="Outcome", **wide)
        self.positive = widgets.Dropdown(description="Counts as 1", **wide)
        self.features = widgets.Box(layout={"flex_flow": "row wrap"})
        self.report = widgets.HTML(INVITATION)
        tick = widgets.Label("Features to predict it from:")
        self._choices = widgets.VBox(
            [self.sheet, self.decimal, self.outcome, self.positive, tick, self.features],
            layout={"display": "none"},
        )
        super().__init__([self.upload, self._choices, self.report])
        self._on(self.upload, self._list_sheets)
        self._on(self.sheet, self._list_columns)
        self._on(self.outcome, self._change_outcome)
        self._on(self.decimal, self._fit)
        self._on(self.positive, self._fit)

    def _on(self, control: Any, action: Callable[[], None]) -> None:
        def respond(_: object) -> None:
            if self._busy:  # the actions set other controls, which must not set them off again
                return
            self._busy, self.result, self.report.value = True, None, "Working…"
            try:
                action()
            except (ValueError, OSError) as problem:
                self._say(str(problem))
            finally:
                self._busy = False

        control.observe(respond, "value")

    def _say(self, message: str) -> None:
        self.report.value = f'<p role="status" style="line-height:1.4">{as_html(message)}</p>'

    @contextmanager
    def _file(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "The file")
            file.write_bytes(self.upload.value[0]["content"])
            yield file

    def _list_sheets(self) -> None:
        self._choices.layout.display = "none"
        if not self.upload.value:
            return self._say(INVITATION)
        with self._file() as file:
            names = list(sheets(file)) if is_workbook(file) else []
        self.sheet.options = names
        self.sheet.value = names[0] if names else None
        self.sheet.layout.display = None if len(names) > 1 else "none"
        self.decimal.value = None
        self._choices.layout.display = None
        return self._list_columns()

    def _list_columns(self) -> None:
        self.outcome.options = self.positive.options = self.features.children = ()
        with self._file() as file:
            names = [name for name in read_table(file, sheet=self.sheet.value).names if name]
        self.outcome.options = list(dict.fromkeys(names))
        self.outcome.value = None
        self.features.children = [self._checkbox(name) for name in self.outcome.options]
        self._say(f"{self.upload.value[0]['name']}: choose the outcome, then tick the features.")

    def _checkbox(self, name: str) -> Any:
        layout = {"width": "auto", "margin": "0 1em 0 0"}
        box = widgets.Checkbox(description=name, indent=False, layout=layout)
        self._on(box, self._fit)
        return box

    def _change_outcome(self) -> None:
        self.positive.options = ()
        for box in self.features.children:
            box.disabled = box.description == self.outcome.value
        self._fit()

    def _fit(self) -> None:
        names = [
            box.description for box in self.features.children if box.value and not box.disabled
        ]
        if self.outcome.value is None or not names:
            return self._say("Choose the outcome, and tick at least one feature.")
        with self._file() as file:
            fit = fit_file(
                file,
                self.outcome.value,
                names,
                positive=self.positive.value,
                sheet=self.sheet.value,
                decimal=self.decimal.value,
            )
        self.positive.options = sorted([fit.negative, fit.positive])
        self.positive.value = fit.positive
        self.result = fit
        self.report.value = (
            f'<div class="jp-RenderedHTMLCommon">{fit._repr_html_()}{_image(fit)}</div>'
        )
        return None


def _image(fit: Fit) -> str:
    figure: Any = fit.plot().figure
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=150)
    plt.close(figure)
    return (
        '<img alt="A plot of the fit in the table above" style="width:600px;max-width:100%" '
        f'src="data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}">'
    )
