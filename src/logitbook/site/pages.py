"""Rewrites a notebook into the one that the site's builder runs and renders."""

import ast
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from nbformat.v4 import new_markdown_cell

from logitbook import exercises, labs
from logitbook.authoring import notebooks
from logitbook.core.html_tags import tag
from logitbook.site import markup

FOLD_PLOT_CODE_OVER = 5  # lines
# [words](03-descent.ipynb 'lab("descent", a0=5)') opens the chapter in Jupyter, and shows the call.
LAB_LINK = re.compile(r"\[(?P<text>[^]]+)\]\((?P<page>[\w-]+)\.ipynb '(?P<call>lab\(.*?\))'\)")


def _static(cell: Any) -> None:
    if described := re.match(r"# Figure: (.*(?:\n#.*)*)\n", cell.source):
        cell.source = cell.source[described.end() :]
        cell.metadata["mystnb"] = {"image": {"alt": described[1].replace("\n#", "")}}
        if len(cell.source.splitlines()) > FOLD_PLOT_CODE_OVER:
            cell.metadata.tags.append("hide-input")


def _lab_link(link: re.Match[str]) -> str:
    call = ast.parse(link["call"], mode="eval").body
    assert isinstance(call, ast.Call)
    name = ast.literal_eval(call.args[0])
    changes = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    labs.get(name).settings(**changes)  # a bad setting stops the build
    values = {key: str(v).lower() if isinstance(v, bool) else v for key, v in changes.items()}
    query = urlencode({"lab": name, "v": 1, **values})
    return tag("a", link["text"], href=f"{link['page']}.html?{query}#lab-{name}")


def _for_site(cell: Any) -> Any:
    role = notebooks.role(cell)
    if role == "text":
        cell.source = LAB_LINK.sub(_lab_link, cell.source)
    if role == "lab":
        name = cell.source.split('"')[1]
        return new_markdown_cell(markup.lab_markup(labs.get(name)))
    if name := notebooks.exercise_name(cell):
        return new_markdown_cell(markup.exercise_markup(exercises.get(name)))
    if role in ("numpy", "static"):
        # Tags become classes, which is how the page's script learns about a cell.
        cell.metadata["tags"] = [*cell.metadata.get("tags", []), role, f"id-{cell.id}"]
    if role == "static":
        _static(cell)
    return cell


def for_site(notebook: Any, path: Path) -> Any:
    cells = [_for_site(cell) for cell in notebook.cells if notebooks.role(cell) != "prompt"]
    if notebooks.chapter_number(path):
        title, _, rest = cells[0].source.partition("\n")
        cells[0].source = "\n\n".join([title, markup.chapter_bar(path.name), rest])
    notebook.cells = cells
    return notebook
