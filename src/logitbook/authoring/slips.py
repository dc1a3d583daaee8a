"""Finds an author's slips in a notebook and its exercises, and names them."""

from collections import Counter
from pathlib import Path
from typing import Any

import logitbook
from logitbook import exercises
from logitbook.authoring import lab_calls, notebooks
from logitbook.checker import cases
from logitbook.exercises import Analyse, Exercise, Find, Write

# A teacher's own exercises may leave these out.
NEEDED_IN_THE_BOOK = {
    Exercise: ["hints", "explanation"],
    Write: ["hidden", "mistakes", "also_right"],
    Analyse: ["mistakes", "also_right"],
    Find: ["also_right"],
}


def _names_of_labs(notebook: Any) -> list[str]:
    return [call.lab.name for call in notebooks.labs_shown(notebook)]


def check_labs(notebook: Any, path: Path) -> None:
    """Refuse what would show one thing in a notebook and another on the site."""
    for name, count in Counter(_names_of_labs(notebook)).items():
        if count > 1:
            raise ValueError(
                f"{path.name} shows the {name} lab {count} times, but a page holds it once. "
                "Give the other settings as presets or links."
            )
    for cell in notebook.cells:
        role, unrun = notebooks.role(cell), "skip-execution" in cell.metadata.get("tags", [])
        if role in ("numpy", "static") and not unrun and lab_calls.has_call(cell.source):
            raise ValueError(
                f"In {path.name}, this calls `lab` among other code. Give the call a cell of its "
                f"own, or tag the cell skip-execution.\n{cell.source}"
            )
        for link in lab_calls.LINK.finditer(cell.source if role == "text" else ""):
            name, page = lab_calls.read(link["call"]).lab.name, path.with_stem(link["page"])
            if not page.exists() or name not in _names_of_labs(notebooks.read(page)):
                raise ValueError(f"{path.name} links to a {name} lab that is not in {page.name}.")


def check_cell_ids(paths: list[Path]) -> None:
    """The website keeps a reader's edit under its cell's ID, whatever the page."""
    homes: dict[str, Path] = {}
    for path in paths:
        for cell in notebooks.read(path).cells:
            if notebooks.role(cell) == "numpy" and homes.setdefault(cell.id, path) != path:
                raise ValueError(
                    f"{homes[cell.id].name} and {path.name} both have a cell with the ID "
                    f"{cell.id}, so an edit to one would appear in the other. Give the newer "
                    "cell another ID."
                )


def check_exercise(exercise: Exercise) -> None:
    name = exercise.name
    if name in logitbook.__all__ or exercises.get(name) is not exercise:
        raise ValueError(f"The name {name} is taken, so give that exercise another.")
    for kind, fields in NEEDED_IN_THE_BOOK.items():
        for field in fields:
            if isinstance(exercise, kind) and not getattr(exercise, field):
                raise ValueError(f"{name} needs `{field}`, as each of the book's exercises does.")
    if isinstance(exercise.hints, str):
        raise ValueError(f"The `hints` of {name} must be a list.")
    exercise.require_passable()
    if isinstance(exercise, Write):
        for case in [*exercise.cases, *exercise.hidden]:
            for unknown in set(cases.names_in(case)) - set(exercise.parameters):
                raise ValueError(
                    f"A case of {name} gives {unknown}, which its starter does not take."
                )


def check_exercises(notebook: Any, path: Path) -> None:
    chapter = notebooks.chapter_number(path)
    declared = exercises.of_chapter(chapter) if chapter else []
    for exercise in declared:
        check_exercise(exercise)
    listed = [exercise.name for exercise in declared]
    shown = list(filter(None, map(notebooks.exercise_name, notebook.cells)))
    for name in listed:
        if name not in shown:
            raise ValueError(f'{path.name} needs a cell that says check("{name}", {name}).')
    if shown != listed:
        raise ValueError(f"{path.name} sets {shown}, but its chapter's EXERCISES are {listed}.")
