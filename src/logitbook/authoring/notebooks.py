"""The book's notebooks: where they are, what each cell is for, and the cells that are generated."""

import ast
import inspect
import re
import textwrap
from pathlib import Path
from typing import Any

import nbformat

import logitbook
from logitbook import exercises
from logitbook.authoring import exercise_cells
from logitbook.core import PACKAGE

# A wheel carries the book inside the package; a checkout has it at the top.
ROOT = PACKAGE / "_source" if (PACKAGE / "_source").is_dir() else PACKAGE.parents[1]
BOOK = ROOT / "book"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def paths() -> list[Path]:
    return sorted(BOOK.glob("*.ipynb"))


def chapter_number(path: Path) -> int | None:
    return int(path.name[:2]) if path.name[:2].isdigit() else None


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def exercise_name(cell: Any) -> str | None:
    found = re.search(r'^check\("(\w+)"', cell.source, re.MULTILINE)
    return found[1] if found and cell.cell_type == "code" else None


def role(cell: Any) -> str:
    """text, prompt, exercise, lab, hidden, static (it needs the notebook) or numpy."""
    tags = cell.metadata.get("tags", [])
    if cell.cell_type != "code":
        return "prompt" if cell.id.startswith("prompt-") else "text"
    if "remove-cell" in tags:
        return "hidden"
    if exercise_name(cell):
        return "exercise"
    if cell.source.startswith("lab("):
        return "lab"
    if {"needs-notebook", "skip-execution"} & set(tags) or re.search(r"\bplt\b", cell.source):
        return "static"
    return "numpy"


def taught_source(name: str) -> str:
    """A public function as the chapters show it: its own text, without the type annotations."""
    source = inspect.getsource(inspect.unwrap(getattr(logitbook, name)))
    (function,) = ast.parse(source).body
    assert isinstance(function, ast.FunctionDef)
    for argument in [*function.args.args, *function.args.kwonlyargs]:
        argument.annotation = None
    body = source.splitlines()[function.body[0].lineno - 1 :]
    for inner in [node for node in function.body if isinstance(node, ast.FunctionDef)]:
        names = ", ".join(argument.arg for argument in inner.args.args)
        body[inner.lineno - function.body[0].lineno] = f"    def {inner.name}({names}):"
    opening = f"def {name}("
    signature = textwrap.fill(
        f"{opening}{ast.unparse(function.args)}):", 76, subsequent_indent=" " * len(opening)
    )
    return "\n".join([signature, *body])


def metadata(chapter: int | None) -> dict[str, Any]:
    stamp = {"format": exercise_cells.FORMAT, "chapter": chapter}
    return {"kernelspec": KERNEL, "language_info": {"name": "python"}, "logitbook": stamp}


def synced(path: Path) -> Any:
    """The notebook without outputs, and with its taught code and exercises from the package."""
    notebook = read(path)
    result = []
    for cell in notebook.cells:
        if name := exercise_name(cell):
            exercise = exercises.get(name)
            ending = f'# Stuck? Run hint("{name}"), or solution("{name}").'
            result += [
                exercise_cells.prompt_cell(exercise, exercise_cells.number(exercise)),
                exercise_cells.answer_cell(
                    exercise, exercise.starter, f"{exercise_cells.check_line(exercise)}\n{ending}"
                ),
            ]
        elif role(cell) != "prompt":
            tags = cell.metadata.get("tags", [])
            if "taught" in tags:
                names = re.findall(r"^def (\w+)", cell.source, re.MULTILINE)
                cell.source = "\n\n\n".join(map(taught_source, names))
            cell.metadata = {"tags": tags} if tags else {}
            if role(cell) == "hidden":
                cell.metadata["jupyter"] = {"source_hidden": True}
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            result.append(cell)
    return nbformat.v4.new_notebook(cells=result, metadata=metadata(chapter_number(path)))


def sync(path: Path) -> None:
    path.write_text(nbformat.writes(synced(path)) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for each in paths():
        sync(each)
