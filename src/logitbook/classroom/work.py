"""What a submitted notebook holds: code to run, and signs of answers that running may miss."""

import functools
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from logitbook.authoring import notebooks
from logitbook.exercises import Exercise

# The authors' own tests, and what needs a library that the sandbox lacks. The site runs neither.
LEFT_OUT = {"remove-cell", "needs-notebook"}


@dataclass(frozen=True)
class Cell:
    id: str
    is_code: bool
    source: str
    saved: str  # its outputs, and its metadata, where the website records a verdict
    tags: frozenset[str]

    @classmethod
    def of(cls, stored: Any) -> Cell:
        return cls(
            str(stored.get("id")),
            stored["cell_type"] == "code",
            "".join(stored["source"]),
            json.dumps([stored.get("outputs"), stored.get("metadata")], ensure_ascii=False),
            frozenset(stored.get("metadata", {}).get("tags", [])),
        )

    @functools.cached_property
    def quoted(self) -> set[str]:
        return set(re.findall(r"""["'](\w+)(?=["'])""", self.source))

    @functools.cached_property
    def defined(self) -> set[str]:
        """The names that it sets out to define, by its text, since it may not parse."""
        return set(re.findall(r"^[ \t]*(?:def +)?(\w+) *[(=:]", self.source, re.MULTILINE))

    @functools.cached_property
    def about(self) -> set[str]:
        """The names that it defines, or gives to `check`."""
        return self.defined | set(re.findall(r"""check\(\s*(?:name *= *)?["'](\w+)""", self.source))


@functools.cache
def _books_text(chapter: Path) -> set[str]:
    """Both IDs and sources, since some editors renumber the cells."""
    text = [cell for cell in notebooks.read(chapter).cells if cell.cell_type != "code"]
    return {"title"} | {each for cell in text for each in [cell.id, cell.source]}


@dataclass(frozen=True)
class Work:
    """`held` has the exercises to mark, and `chapter` is the book's own notebook."""

    cells: list[Cell]
    held: list[Exercise]
    chapter: Path

    @functools.cached_property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]

    def to_run(self) -> list[str]:
        names = {exercise.name for exercise in self.held}
        return [
            "" if cell.tags & LEFT_OUT and not cell.about & names else cell.source
            for cell in self.code
        ]

    def was_told(self, name: str, words: str) -> bool:
        """Whether a saved output with these words may be about the exercise `name`."""
        names = {exercise.name for exercise in self.held}
        return any(
            words in cell.saved and (name in cell.quoted or not names & cell.quoted)
            for cell in self.code
        )

    def _is_own_text(self, cell: Cell) -> bool:
        ours = cell.id.startswith(("prompt-", "why-")) or cell.source.startswith("**Exercise ")
        return not (cell.is_code or ours or {cell.id, cell.source} & _books_text(self.chapter))

    def defines_in_text(self, names: Iterable[str]) -> bool:
        text = [cell for cell in self.cells if not cell.is_code]
        return any(cell.about.intersection(names) for cell in text)

    def text_under(self, name: str) -> str:
        """The student's Markdown, directly under the exercise's prompt or its answer's cell."""
        found, under = [], False
        for cell in self.cells:
            if not self._is_own_text(cell):
                under = cell.id == f"prompt-{name}" or name in cell.about
            elif under or name in cell.about:
                found.append(cell.source.strip())
        return "\n\n".join(filter(None, found))
