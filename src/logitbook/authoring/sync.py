"""`make sync`: refills the notebooks' generated cells, and clears their outputs."""

import ast
import inspect
import re
import sys
import textwrap
from pathlib import Path
from typing import Any

import nbformat

from logitbook import exercises, plain, taught
from logitbook.authoring import exercise_cells, slips
from logitbook.authoring.notebooks import chapter_number, exercise_name, metadata, paths, read, role

GUARD = """# The authors' tests of the numbers that the text quotes. They do not run for you.
from logitbook.authoring import UNDER_NBVAL

if UNDER_NBVAL:
"""


def taught_source(name: str) -> str:
    """A public function as the chapters show it: its own text, without the type annotations."""
    source = inspect.getsource(inspect.unwrap(getattr(plain, name, getattr(taught, name))))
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


def for_authors_only(source: str) -> str:
    """A hidden cell, such that its assertions cannot stop a reader."""
    if source.startswith(GUARD) or not re.search(r"^\s*assert\b", source, re.MULTILINE):
        return source
    return GUARD + textwrap.indent(source, "    ")


def synced(path: Path) -> Any:
    """The notebook without outputs, and with its taught code and exercises from the package."""
    notebook = read(path)
    slips.check_labs(notebook, path)
    slips.check_exercises(notebook, path)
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
                cell.source = for_authors_only(cell.source)
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            result.append(cell)
    chapter = chapter_number(path)
    held = exercises.of_chapter(chapter) if chapter else []
    return nbformat.v4.new_notebook(cells=result, metadata=metadata(chapter, held))


def main() -> None:
    try:
        notebooks = {path: synced(path) for path in paths()}
    except ValueError as slip:
        sys.exit(f"Nothing was changed. {slip}")
    for path, notebook in notebooks.items():
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
