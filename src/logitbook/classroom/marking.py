"""Marks one submission. Its code runs in the sandbox; the keys and the marks stay out here."""

import threading
from dataclasses import dataclass, field, replace

from logitbook.checker.judging import HIDDEN_CASE
from logitbook.checker.observing import MAX_TEXT, taught_functions
from logitbook.checker.verdicts import (
    CORRECT,
    FAILED,
    NOT_ATTEMPTED,
    PUBLIC_ONLY,
    WRITTEN,
    Verdict,
)
from logitbook.classroom import magics
from logitbook.classroom.assignment import Assignment
from logitbook.classroom.attempts import Attempts, lack_behind, undefined_in
from logitbook.classroom.examiner import Examiner
from logitbook.classroom.grades_format import GRADED
from logitbook.classroom.sandbox.process import Stalled
from logitbook.classroom.submissions import Submission, Ungradable, read
from logitbook.classroom.work import Work
from logitbook.exercises import Exercise

MAX_REASONS = 4  # for one exercise


@dataclass(frozen=True)
class Outcome:
    """`words` is a written answer. `doubts` are the reasons why it may deserve more marks."""

    verdict: Verdict
    words: str = ""
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """An outcome for each exercise that it held. With none there is no total: `status` says why."""

    file: str
    status: str
    outcomes: dict[Exercise, Outcome] = field(default_factory=dict)

    def marks(self, exercise: Exercise) -> int:
        return exercise.marks * self.outcomes[exercise].verdict.passed

    @property
    def total(self) -> int | None:
        return sum(map(self.marks, self.outcomes)) if self.outcomes else None

    @property
    def possible(self) -> int:
        return sum(exercise.marks for exercise in self.outcomes)


def _broke(limit: str) -> str:
    """The sandbox's sentence about a limit, as the rest of one: "ran out of time"."""
    return limit.removeprefix("It ").partition(".")[0]


def _doubts_about_the_run(work: Work, attempts: Attempts, examiner: Examiner) -> list[str]:
    """Nobody can tell what depends on a cell that did not run, so these hang over every answer."""
    lacks = [
        (cell, lack_behind(error))
        for cell, error in attempts.errors
        if attempts.undefined or not error.startswith("ModuleNotFound")  # or it was never missed
    ]
    stops = [(step[0], _broke(why)) for step, why in examiner.stops if isinstance(step[0], int)]
    last_defined = {name: cell for cell, each in enumerate(work.code) for name in each.defined}
    early = [
        (cell, "uses a name that a later cell defines")
        for cell, error in attempts.errors
        if any(last_defined.get(name, -1) > cell for name in undefined_in(error))
    ]
    found = [(cell, what) for cell, what in [*stops, *lacks, *early] if 0 <= cell < len(work.code)]
    return [f"code cell {cell + 1} {what}" for cell, what in found if what]


def _stops_of(exercise: Exercise, examiner: Examiner) -> list[str]:
    own = [why for step, why in examiner.stops if step[0] == exercise.name]
    return [*own, examiner.unfinished] if examiner.unfinished else own


def _explained(exercise: Exercise, work: Work, attempts: Attempts, examiner: Examiner) -> Verdict:
    """The verdict, with what went wrong in the cells that hold the answer."""
    verdict = attempts.verdicts[exercise]
    own = {exercise.name, *(n for n, cell in enumerate(work.code) if exercise.name in cell.about)}
    troubles = [*attempts.errors, *((step[0], why) for step, why in examiner.stops)]
    errors = "\n".join(text for where, text in troubles if where in own)[:2000]
    if verdict.status == NOT_ATTEMPTED and (errors or examiner.unfinished):
        return Verdict(FAILED, "Your code did not run to its end.", errors or examiner.unfinished)
    if verdict.status == FAILED:
        return Verdict(FAILED, verdict.hint, f"{verdict.detail}\n{errors}".strip())
    return verdict


def _on_public_cases(work: Work, examiner: Examiner) -> dict[Exercise, Outcome]:
    attempts = examiner.run({exercise: exercise.key() for exercise in work.held})
    about_the_run = _doubts_about_the_run(work, attempts, examiner)
    outcomes = {}
    for exercise in work.held:
        name, verdict = exercise.name, _explained(exercise, work, attempts, examiner)
        words = attempts.words[exercise] if verdict.status == WRITTEN else ""
        unanswered = attempts.verdicts[exercise].status == NOT_ATTEMPTED
        text = work.text_under(name) if unanswered else ""
        if text and not exercise.marks:
            verdict, words = Verdict(WRITTEN), f"(From a Markdown cell.)\n{text}"[:MAX_TEXT]
        doubts = [*attempts.doubts[exercise], *about_the_run]
        doubts += [f"it {_broke(why)}" for why in _stops_of(exercise, examiner)]
        # A helper that has the name of one of the book's functions is never undefined.
        if text or work.defines_in_text({name, *attempts.undefined, *taught_functions()}):
            doubts.append("a Markdown cell may hold its answer, or code that it needs")
        if not verdict.passed and work.was_told(name, PUBLIC_ONLY):
            doubts.append("a saved output says that it passed the public cases")
        outcomes[exercise] = Outcome(verdict, words, tuple(doubts))
    return outcomes


def _on_hidden_cases(passed: list[Exercise], examiner: Examiner) -> dict[Exercise, Outcome]:
    """The failures. Only our own words come out of this, since the sandbox has seen the cases."""
    keys = {each: each.key(hidden=True) for each in passed}
    keys = {each: key for each, key in keys.items() if key["question"] != each.key()["question"]}
    if not keys:
        return {}
    stops = len(examiner.stops)
    attempts = examiner.run(keys, {each.name: key["question"] for each, key in keys.items()})
    failures = {}
    for exercise, verdict in attempts.verdicts.items():
        known = [mistake["hint"] for mistake in keys[exercise]["mistakes"]]
        others = [name for name in attempts.named if name != exercise.name]
        stopped = [step for step, _ in examiner.stops[stops:] if step[0] not in others]
        doubts = ["it broke a limit on the hidden cases"] if stopped or examiner.unfinished else []
        if attempts.doubts[exercise]:
            doubts.append("a hidden case needs a file, a library or memory that the sandbox lacks")
        if not verdict.passed:
            hint = verdict.hint if verdict.hint in known else ""
            failures[exercise] = Outcome(Verdict(FAILED, hint, HIDDEN_CASE), "", tuple(doubts))
    return failures


def _examine(work: Work, examiner: Examiner) -> dict[Exercise, Outcome]:
    outcomes = _on_public_cases(work, examiner)
    passed = [exercise for exercise, outcome in outcomes.items() if outcome.verdict.passed]
    hidden = _on_hidden_cases(passed, examiner)
    for exercise, public in outcomes.items():
        outcome = hidden.get(exercise, public)
        told = ["a saved output says ✓"] if work.was_told(exercise.name, CORRECT) else []
        doubts = dict.fromkeys([*told, *outcome.doubts, *public.doubts])
        lost = exercise.marks and not outcome.verdict.passed
        outcomes[exercise] = replace(outcome, doubts=tuple(doubts)[:MAX_REASONS] if lost else ())
    return outcomes


def _status(outcomes: dict[Exercise, Outcome]) -> str:
    names: dict[tuple[str, ...], list[str]] = {}
    for exercise, outcome in outcomes.items():
        if outcome.doubts:
            names.setdefault(outcome.doubts, []).append(exercise.name)
    flags = [f"{', '.join(alike)} ({'; '.join(doubts)})" for doubts, alike in names.items()]
    return f"check by hand: {'; '.join(flags)}" if flags else GRADED


def mark(
    submission: Submission, assignment: Assignment, seconds: float, cancelled: threading.Event
) -> Result:
    try:
        work = read(submission, assignment)
        cells = magics.as_python(work.to_run())
    except Ungradable as problem:
        return Result(submission.name, str(problem))
    except magics.TooManyMagics:
        return Result(submission.name, "unreadable: it has too many magics in very long cells")
    keys = {exercise: assignment.students_key(exercise) for exercise in work.held}
    examiner = Examiner(cells, keys, seconds, cancelled)
    try:
        outcomes = _examine(work, examiner)
    except (Stalled, OSError) as problem:
        return Result(submission.name, f"not graded: {problem}; grade it again")
    finally:
        examiner.close()
    return Result(submission.name, _status(outcomes), outcomes)
