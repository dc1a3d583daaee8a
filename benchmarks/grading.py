"""Grading chapter 3, beside nbgrader and otter-grader"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.shared import table
from logitbook import exercises
from logitbook.authoring import notebooks
from logitbook.classroom.sandbox import process
from logitbook.exercises import Exercise

PEERS = Path(".venv-graders/bin").resolve()  # apart, since nbgrader changes JupyterLab
MARKED = [exercise for exercise in exercises.of_chapter(3) if exercise.marks]
OTTER = """import pathlib, sys, otter.api
totals = [otter.api.grade_submission(str(f), "autograder.zip", quiet=True).total
          for f in sorted(pathlib.Path(sys.argv[1]).glob("*.ipynb"))]
pathlib.Path("total").write_text(str(sum(totals)))"""


def test_of(exercise: Exercise) -> str:
    return f'check("{exercise.name}", {exercise.name}).passed'


def notebook(solved: list[Exercise], for_nbgrader: bool) -> Any:
    def cell(source: str, name: str, **roles: Any) -> Any:
        flags = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": {**flags, "grade_id": name, **roles}})

    cells = [new_code_cell("import numpy as np\nfrom logitbook import *")]
    for each in MARKED:
        cells.append(
            cell(each.solution if each in solved else each.starter, each.name, solution=True)
        )
        if for_nbgrader:
            cells.append(
                cell(f"assert {test_of(each)}", f"t_{each.name}", grade=True, points=each.marks)
            )
    return new_notebook(cells=cells, metadata={"kernelspec": notebooks.KERNEL})


def save(file: Path, content: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(content, file)


def run(folder: Path, *command: object) -> tuple[float, float]:
    """Seconds, and the peak memory in MB of the command with all its children."""
    environment = {**os.environ, "PATH": f"{PEERS}{os.pathsep}{os.environ['PATH']}"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, peak = time.perf_counter(), 0
    running = psutil.Popen(list(map(str, command)), cwd=folder, env=environment, **quiet)
    while running.poll() is None:
        try:
            family = [running, *running.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.Error:
            continue
        time.sleep(0.1)
    if running.returncode:
        raise SystemExit(f"This failed: {command}")
    return time.perf_counter() - start, peak / 1e6


def column_sum(file: Path, column: str) -> float:
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return sum(float(row[column]) for row in csv.DictReader(stream))


def ours(folder: Path, students: list[list[Exercise]]) -> tuple[float, float, float]:
    for number, solved in enumerate(students):
        save(folder / f"class/{number}.ipynb", notebook(solved, False))
    cost = run(folder, sys.executable, "-m", "logitbook", "grade", "class", "--chapter", 3)
    return *cost, column_sum(folder / "grades.csv", "total")


def nbgrader(folder: Path, students: list[list[Exercise]]) -> tuple[float, float, float]:
    save(folder / "source/week/work.ipynb", notebook(MARKED, True))
    for number, solved in enumerate(students):
        save(folder / f"submitted/s{number}/week/work.ipynb", notebook(solved, True))
    run(folder, PEERS / "nbgrader", "generate_assignment", "week")
    cost = run(folder, PEERS / "nbgrader", "autograde", "week")
    run(folder, PEERS / "nbgrader", "export")
    return *cost, column_sum(folder / "grades.csv", "score")


def otter(folder: Path, students: list[list[Exercise]]) -> tuple[float, float, float]:
    (folder / "tests").mkdir()
    for each in MARKED:
        case = {"code": f">>> {test_of(each)}\nTrue", "hidden": False}
        test = {"name": each.name, "points": each.marks, "suites": [{"cases": [case]}]}
        (folder / f"tests/{each.name}.py").write_text(f"OK_FORMAT = True\ntest = {test}", "utf-8")
    for number, solved in enumerate(students):
        save(folder / f"class/{number}.ipynb", notebook(solved, False))
    run(folder, PEERS / "otter", "generate")
    cost = run(folder, PEERS / "python", "-c", OTTER, "class")
    return *cost, float((folder / "total").read_text("utf-8"))


def main() -> None:
    process.command()
    rng = random.Random(0)
    students = [[each for each in MARKED if rng.random() < 0.8] for _ in range(300)]
    results = {}
    for grader, size in [(ours, 30), (nbgrader, 30), (otter, 30), (ours, 300)]:
        with tempfile.TemporaryDirectory() as folder:
            seconds, peak, total = grader(Path(folder), students[:size])
        results[grader.__name__, size] = seconds, peak
        if total != sum(each.marks for solved in students[:size] for each in solved):
            raise SystemExit(f"{grader.__name__} gave the wrong marks.")
    unit = results["ours", 30][0]
    rows = [
        [
            name.replace("ours", "logitbook"),
            size,
            f"{seconds:.1f}",
            f"{seconds / unit:.1f}",
            f"{peak:.0f}",
        ]
        for (name, size), (seconds, peak) in results.items()
    ]
    table(["Grader", "submissions", "seconds", "÷ logitbook's 30", "peak MB"], rows)
