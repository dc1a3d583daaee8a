"""An exercise as two notebook cells: the prompt, and the answer with its check."""

from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell

from logitbook import exercises
from logitbook.checker.kinds import Exercise


def number(exercise: Exercise) -> str:
    """Such as "3.2"."""
    return next(
        f"{chapter}.{exercises.of_chapter(chapter).index(exercise) + 1}"
        for chapter in exercises.chapters()
        if exercise in exercises.of_chapter(chapter)
    )


def heading(exercise: Exercise, label: str) -> str:
    return f"Exercise {label} · {exercise.kind}: {exercise.title}"


def worth(exercise: Exercise) -> str:
    return {0: "not marked", 1: "1 mark"}.get(exercise.marks, f"{exercise.marks} marks")


def check_line(exercise: Exercise) -> str:
    return f'check("{exercise.name}", {exercise.name})'


def prompt_cell(exercise: Exercise, label: str) -> Any:
    text = f"**{heading(exercise, label)}** ({worth(exercise)})\n\n{exercise.full_prompt}"
    return new_markdown_cell(text, id=f"prompt-{exercise.name}")


def answer_cell(exercise: Exercise, answer: str, ending: str) -> Any:
    """`ending` is the code that follows the answer: at least a check."""
    metadata = {"logitbook": {"exercise": exercise.name}}
    return new_code_cell(f"{answer}\n\n\n{ending}", id=f"answer-{exercise.name}", metadata=metadata)
