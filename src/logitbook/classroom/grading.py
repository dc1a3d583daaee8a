"""Grades a whole class, on every core, and writes the results."""

import itertools
import os
import re
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from logitbook.classroom import reports, submissions
from logitbook.classroom.assignment import Assignment
from logitbook.classroom.files import replace
from logitbook.classroom.grades_format import GRADED
from logitbook.classroom.marking import Result, mark
from logitbook.classroom.sandbox import process


def _beside(out: Path, ending: str) -> Path:
    return out.with_name(f"{out.stem}-{ending}")


def _page_names(results: Sequence[Result]) -> list[str]:
    """Safe and distinct, even on a disk that ignores letter case."""
    taken: set[str] = set()
    names = []
    for result in results:
        stem = re.sub(r"[^\w -]+", "_", result.file.removesuffix(".ipynb"))
        stem = os.fsdecode(stem.encode()[:150].decode(errors="ignore").encode())
        options = itertools.chain([stem], (f"{stem} ({n})" for n in itertools.count(2)))
        names.append(next(name for name in options if name.casefold() not in taken))
        taken.add(names[-1].casefold())
    return names


def _write_table(out: Path, table: bytes) -> None:
    """A teacher may have changed the earlier one by hand, so it is kept."""
    if out.exists() and out.read_bytes() != table:
        spares = (_beside(out, f"earlier-{n}.csv") for n in itertools.count(1))
        spare = next(spare for spare in spares if not spare.exists())
        replace(spare, out.read_bytes())
        print(f"The earlier {out.name} is kept as {spare}.")
    replace(out, table)


def _write(assignment: Assignment, results: Sequence[Result], out: Path) -> None:
    title = assignment.title
    for name, result in zip(_page_names(results), results, strict=True):
        page = reports.feedback(title, result)
        replace(_beside(out, "feedback") / f"{name}.html", page)
    replace(_beside(out, "summary.html"), reports.summary(assignment, results))
    _write_table(out, reports.table(assignment, results))
    waiting = sum(result.status != GRADED for result in results)
    print(f"{len(results) - waiting} graded; {waiting} for you to look at.")
    print(f"Marks: {out}\nFeedback: {_beside(out, 'feedback')}")
    print(f"Summary: {_beside(out, 'summary.html')}")


def grade(place: Path, assignment: Assignment, out: Path, seconds: float) -> None:
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise ValueError(f"--out must name a .csv file, not {out}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    ours = re.escape(str(out.resolve().with_suffix("")))
    ours += r"(\.csv$|-(feedback|summary\.html|earlier-\d+\.csv|unfinished\.csv))"
    results: dict[int, Result] = {}
    cancelled = threading.Event()
    with (
        submissions.find(place, lambda file: bool(re.match(ours, str(file.resolve())))) as found,
        ThreadPoolExecutor(os.cpu_count()) as pool,
    ):
        process.command()  # here, so that a failed download is one message and not one a student
        for exercise, hidden in itertools.product(assignment.exercises, [False, True]):
            exercise.key(hidden)
        try:
            jobs = {
                pool.submit(mark, each, assignment, seconds, cancelled): index
                for index, each in enumerate(found)
            }
            for job in as_completed(jobs):
                result = results[jobs[job]] = job.result()
                marks = f"{result.total}/{result.possible}, " if result.outcomes else ""
                line = f"[{len(results)}/{len(found)}] {result.file}: {marks}{result.status}"
                print("".join(filter(str.isprintable, line)), flush=True)
        except BaseException:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
            unfinished = _beside(out, "unfinished.csv")
            replace(unfinished, reports.table(assignment, [results[i] for i in sorted(results)]))
            print(f"Stopped. The {len(results)} results so far are in {unfinished}.")
            raise
    _write(assignment, [results[index] for index in sorted(results)], out)
