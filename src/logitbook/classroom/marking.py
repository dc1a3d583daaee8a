"""Marks one submission. Its code runs in the sandbox; the keys and the marks stay out here."""

import re
import threading
from dataclasses import dataclass, field

from logitbook.checker.judging import FAILED, HIDDEN_CASE, NOT_ATTEMPTED, Verdict, judge
from logitbook.checker.observing import MAX_TEXT, Json
from logitbook.classroom.assignment import Assignment
from logitbook.classroom.grades_format import GRADED
from logitbook.classroom.sandbox.process import Sandbox, Stalled, Stopped
from logitbook.classroom.submissions import Submission, Ungradable, read
from logitbook.exercises import Exercise

MAX_STOPS = 4  # for one exercise; each time, the statement that was running is dropped
JUDGING = threading.Lock()  # the labs' caches are not made for threads


@dataclass(frozen=True)
class Outcome:
    """`words` is a written answer. `lacking` names the imports that may have cost the marks."""

    verdict: Verdict
    words: str = ""
    lacking: frozenset[str] = frozenset()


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


def _outcome(key: Json, reply: Json) -> Outcome:
    """The reply comes from a stranger's code, so it may have any shape at all."""
    try:
        with JUDGING:
            verdicts = [judge(key, seen) for seen in reply["seen"][:2]]
        errors = "\n".join(reply["errors"])[:2000]
        words = reply["seen"][-1]["value"] if verdicts and key["kind"] == "Explain" else ""
    except Exception:
        return Outcome(Verdict(FAILED, "Its result could not be understood."))
    no_answer = Verdict(FAILED, "Your code did not run.") if errors else Verdict(NOT_ATTEMPTED)
    verdict = max(verdicts, key=lambda each: each.passed, default=no_answer)
    if verdict.status != FAILED:
        return Outcome(verdict, str(words)[:MAX_TEXT])
    lacking = re.findall(r"ModuleNotFoundError: [^'\"]*\\?['\"](\w{1,40})", str(reply))
    detail = f"{verdict.detail[:4000]}\n{errors}".strip()
    return Outcome(Verdict(FAILED, verdict.hint[:1000], detail), lacking=frozenset(lacking[:5]))


class Examiner:
    """Puts questions to one submission, in a sandbox that is replaced whenever it is stopped."""

    def __init__(self, cells: list[str], seconds: float, cancelled: threading.Event) -> None:
        self.cells, self.seconds, self.cancelled = cells, seconds, cancelled
        self.sandbox: Sandbox | None = None
        self.skip: list[int] = []

    def close(self) -> None:
        if self.sandbox:
            self.sandbox.close()
        self.sandbox = None

    def examine(self, key: Json) -> Outcome:
        trouble = ""
        for _ in range(MAX_STOPS):
            request = {"question": key["question"], "skip": self.skip}
            if not self.sandbox:
                self.sandbox = Sandbox(self.seconds, self.cancelled)
                request["cells"] = self.cells
            try:
                outcome = _outcome(key, self.sandbox.ask(request))
            except Stopped as stopped:
                self.close()
                trouble = str(stopped)
                if not isinstance(stopped.at, int):
                    break
                self.skip.append(stopped.at)
            else:
                if not trouble or outcome.verdict.status != NOT_ATTEMPTED:
                    return outcome
                break
        return Outcome(Verdict(FAILED, trouble))


def _examine_all(examiner: Examiner, held: list[Exercise]) -> dict[Exercise, Outcome]:
    outcomes = {each: examiner.examine(each.key()) for each in held}
    # The hidden cases go in last, and no text that comes back after that reaches the student.
    for exercise, outcome in outcomes.items():
        key = exercise.key(hidden=True)
        if outcome.verdict.passed and key["question"] != exercise.key()["question"]:
            second = examiner.examine(key)
            if not second.verdict.passed:
                known = [mistake["hint"] for mistake in key["mistakes"]]
                hint = second.verdict.hint if second.verdict.hint in known else ""
                outcomes[exercise] = Outcome(Verdict(FAILED, hint, HIDDEN_CASE), "", second.lacking)
    return outcomes


def mark(
    submission: Submission, assignment: Assignment, seconds: float, cancelled: threading.Event
) -> Result:
    try:
        cells, held = read(submission, assignment)
    except Ungradable as problem:
        return Result(submission.name, str(problem))
    examiner = Examiner(cells, seconds, cancelled)
    try:
        outcomes = _examine_all(examiner, held)
    except (Stalled, OSError) as problem:
        return Result(submission.name, f"not graded: {problem}; grade it again")
    finally:
        examiner.close()
    flags = [
        f"{exercise.name} imports {', '.join(sorted(outcome.lacking))}"
        for exercise, outcome in outcomes.items()
        if outcome.lacking and exercise.marks
    ]
    status = f"check by hand: {'; '.join(flags)}, which the sandbox lacks" if flags else GRADED
    return Result(submission.name, status, outcomes)
