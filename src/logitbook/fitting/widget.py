"""The Jupyter host of the box."""

import base64
import io
import tempfile
from pathlib import Path
from typing import Any

import anywidget
import matplotlib.pyplot as plt
import traitlets

from logitbook.core.html_tags import tag
from logitbook.fitting import form
from logitbook.fitting.box import Box
from logitbook.fitting.report import Fit

HERE = Path(__file__).parent


class BoxWidget(Box, anywidget.AnyWidget):
    # anywidget takes one module with no relative imports, so the two files are joined.
    _esm = "".join((HERE / name).read_text("utf-8") for name in ["fit_box.js", "widget.js"])
    _css = (HERE / "fit_box.css").read_text("utf-8")
    shell = traitlets.Unicode(form.shell("The file goes only to this notebook's kernel.")).tag(
        sync=True
    )
    view = traitlets.Unicode().tag(sync=True)
    picture = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        Box.__init__(self)
        anywidget.AnyWidget.__init__(self)
        self._folder = tempfile.TemporaryDirectory()
        self._pieces: list[bytes] = []
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return "The box for fitting a file. Run this cell to bring it to life."

    def _receive(self, _widget: object, change: dict[str, Any], pieces: list[bytes]) -> None:
        """A file comes in pieces, since Jupyter drops a message of more than 10 MB."""
        if "piece" in change:
            self._pieces[change["piece"] :] = pieces
            return
        try:
            if change["option"] == "file" and change["value"]:
                change["value"] = str(self._saved(change["value"]))
            self.change(**change)
            view = self.html(lambda share: self.send({"progress": share}))
            self.picture = _image(self.result) if self.result else ""
            self.view = view
            self.send({"done": True})
        except Exception as problem:  # or the box would wait for ever
            self.view = ""
            self.send({"done": True, "error": f"{type(problem).__name__}: {problem}"})

    def _saved(self, name: str) -> Path:
        for old in Path(self._folder.name).iterdir():
            old.unlink()
        file = Path(self._folder.name, Path(name).name)
        file.write_bytes(b"".join(self._pieces))
        self._pieces = []
        return file


def _image(fit: Fit) -> str:
    figure: Any = fit.plot().figure
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=150)
    plt.close(figure)
    source = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    return tag("img", alt="A plot of the fit in the table above", src=source)
