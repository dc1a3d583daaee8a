"""Rewrites a notebook into the one that the site's builder runs and renders."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_markdown_cell

from logitbook import exercises
from logitbook.authoring import exercise_cells, lab_calls, notebooks, slips
from logitbook.core.html_tags import tag
from logitbook.exercises import Explain, Predict
from logitbook.fitting import form
from logitbook.site import markup

FOLD_PLOT_CODE_OVER = 5  # lines


def _description(cell: Any) -> str:
    """The comment that starts a figure's cell. The website has it as the picture's alt text."""
    found = re.match(r"# Figure: .*(?:\n#.*)*\n", cell.source)
    return found[0] if found else ""


def _describe_figure(cell: Any) -> None:
    if description := _description(cell):
        cell.source = cell.source.removeprefix(description)
        alt = description.removeprefix("# Figure: ").replace("\n#", "").strip()
        cell.metadata["mystnb"] = {"image": {"alt": alt}}
        if len(cell.source.splitlines()) > FOLD_PLOT_CODE_OVER:
            cell.metadata.tags.append("hide-input")


def _lab_link(link: re.Match[str]) -> str:
    """links.js adds the settings to the address, since it alone knows a link's format."""
    call = lab_calls.read(link["call"])
    name, settings = call.lab.name, json.dumps(call.changes)
    address = f"{link['page']}.html#lab-{name}"
    return tag("a", link["text"], href=address, data_opens_lab=name, data_settings=settings)


def _for_site(cell: Any) -> Any:
    role = notebooks.role(cell)
    if role == "text":
        cell.source = lab_calls.LINK.sub(_lab_link, cell.source)
    if role == "lab":
        call = lab_calls.read(cell.source)
        return new_markdown_cell(markup.lab_markup(call.lab, call.simple, **call.changes))
    if role == "fit":
        return new_markdown_cell(markup.raw(form.shell("The file never leaves your browser.")))
    if name := notebooks.exercise_name(cell):
        return new_markdown_cell(markup.exercise_markup(exercises.get(name)))
    if role in ("numpy", "static"):
        # Tags become classes, which is how the page's script learns about a cell.
        cell.metadata["tags"] = [*cell.metadata.get("tags", []), role, f"id-{cell.id}"]
        _describe_figure(cell)
    return cell


def boxes(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The ID of each box that holds a reader's work, with a label and the book's text."""
    notebook = notebooks.read(path)
    title, cells = notebooks.title(notebook), notebook.cells
    for number, cell in enumerate((c for c in cells if notebooks.role(c) == "numpy"), 1):
        label, description = f"{title}: code cell {number}", _description(cell)
        original = cell.source.removeprefix(description).rstrip()
        yield cell.id, {"label": label, "original": original, "description": description}
    for exercise in map(exercises.get, filter(None, map(notebooks.exercise_name, cells))):
        label = exercise_cells.heading(exercise, exercise_cells.number(exercise))
        original = "" if isinstance(exercise, Predict | Explain) else exercise.starter
        yield f"answer-{exercise.name}", {"label": label, "original": original}


def for_site(notebook: Any, path: Path) -> Any:
    slips.check_labs(notebook, path)
    holds_work = {"numpy", "exercise"} & set(map(notebooks.role, notebook.cells))
    cells = [_for_site(cell) for cell in notebook.cells if notebooks.role(cell) != "prompt"]
    if holds_work:
        download = path.name if notebooks.chapter_number(path) else None
        title, _, rest = cells[0].source.partition("\n")
        cells[0].source = "\n\n".join([title, markup.top_bar(download), rest])
    notebook.cells = cells
    return notebook
