"""The book's notebooks: where they are, and what each cell is for."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat

from logitbook.authoring import lab_calls
from logitbook.core import PACKAGE
from logitbook.exercises import Exercise

# A wheel carries the book inside the package; a checkout has it at the top.
ROOT = PACKAGE / "_source" if (PACKAGE / "_source").is_dir() else PACKAGE.parents[1]
BOOK = ROOT / "book"
FORMAT = 4  # of the cell IDs and metadata, which a saved notebook keeps
FIT_BOX = "box = upload_and_fit()\nbox"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def paths() -> list[Path]:
    return sorted(BOOK.glob("*.ipynb"))


def chapter_number(path: Path) -> int | None:
    return int(path.name[:2]) if path.name[:2].isdigit() else None


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def title(notebook: Any) -> str:
    return str(notebook.cells[0].source.partition("\n")[0].removeprefix("# "))


def exercise_name(cell: Any) -> str | None:
    found = re.search(r"""^check\(["'](\w+)["']""", cell.source, re.MULTILINE)
    return found[1] if found and cell.cell_type == "code" else None


def role(cell: Any) -> str:
    """text, prompt, exercise, lab, fit, hidden, static (it needs the notebook) or numpy."""
    tags = cell.metadata.get("tags", [])
    if cell.cell_type != "code":
        return "prompt" if cell.id.startswith("prompt-") else "text"
    if "remove-cell" in tags:
        return "hidden"
    if exercise_name(cell):
        return "exercise"
    if "skip-execution" not in tags and lab_calls.is_call(cell.source):
        return "lab"
    if {"needs-notebook", "skip-execution"} & set(tags):
        return "static"
    return "fit" if cell.source == FIT_BOX else "numpy"


def labs_shown(notebook: Any) -> list[lab_calls.LabCall]:
    return [lab_calls.read(cell.source) for cell in notebook.cells if role(cell) == "lab"]


def metadata(chapter: int | None, held: Iterable[Exercise]) -> dict[str, Any]:
    stamp = {"format": FORMAT, "chapter": chapter, "exercises": [each.name for each in held]}
    return {"kernelspec": KERNEL, "language_info": {"name": "python"}, "logitbook": stamp}
