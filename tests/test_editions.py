"""When a chapter gains exercises, each notebook is marked out of those that it came with."""

import nbformat
import pytest
from classes import grade, save
from manual import run_examples
from test_released import EXERCISES, RIGHT, answered

from logitbook import exercises
from logitbook.classroom import assignment, editions, handouts
from logitbook.classroom.assignment import Assignment
from logitbook.cli import main
from logitbook.exercises import Explain

ADDED = run_examples("authoring.md")["ODDS_OF"]
ADDED_WORDS = Explain(name="added_in_words", title="added", prompt="Why?")
RELEASED = [name for name, each in EXERCISES.items() if each["chapter"] == 4]


@pytest.fixture(autouse=True)
def a_later_edition(monkeypatch):
    grown = [ADDED, *exercises.of_chapter(4), ADDED_WORDS]
    monkeypatch.setattr("logitbook.exercises.chapter04.EXERCISES", grown)


def held(task, **stamp):
    return [exercise.name for exercise in editions.held(task, stamp)]


def test_format_1_stands_for_the_exercises_of_the_first_release():
    assert editions.IN_FORMAT_1.split() == list(EXERCISES)
    assert held(assignment.load(4), format=1, chapter=4) == RELEASED


def test_a_notebook_of_ones_own_or_of_another_chapter_is_asked_everything():
    everything = [exercise.name for exercise in exercises.of_chapter(4)]
    assert held(assignment.load(4)) == held(assignment.load(4), chapter=3) == everything


def test_no_edit_of_the_list_drops_a_released_exercise_or_a_teachers_own():
    own = Explain(name="own", title="", prompt="")
    task = Assignment(4, [own, exercises.get(RELEASED[0]), ADDED], private=True)
    assert held(task, chapter=4, exercises=[]) == ["own", RELEASED[0]]


@pytest.mark.slow
def test_old_and_new_handouts_in_one_class(tmp_path, capsys):
    task = assignment.load(4)
    old, cut = answered("handout-04.ipynb", RIGHT), answered("handout-04.ipynb", RIGHT)
    cut.cells = [cell for cell in cut.cells if not cell.id.endswith(RELEASED[0])]
    new, new_cut, later = (handouts.handout(task, answers=True) for _ in range(3))
    new_cut.cells = [cell for cell in new_cut.cells if not cell.id.endswith(ADDED.name)]
    later.metadata.logitbook.exercises.append("not_written_yet")
    files = {
        f"s_{number}_1_work.ipynb": nbformat.writes(each).encode()
        for number, each in enumerate([old, cut, new, new_cut, later])
    }
    rows = list(grade(save(tmp_path / "in", files), tmp_path / "g.csv", chapter=4).values())
    full, lost = task.possible, EXERCISES[RELEASED[0]]["marks"]
    assert [(row["total"], row["possible"], row[ADDED.name]) for row in rows[:4]] == [
        ("9", "9", ""),
        (f"{9 - lost}", "9", ""),
        (f"{full}", f"{full}", "2"),
        (f"{full - 2}", f"{full}", "0"),
    ]
    assert {row["status"] for row in rows[:4]} == {"graded"}
    assert "later edition" in rows[4]["status"] and rows[4]["total"] == ""
    assert "9 of 9 marks" in (tmp_path / "g-feedback/s_0_1_work.html").read_text("utf-8")
    summary = (tmp_path / "g-summary.html").read_text("utf-8")
    assert "odds_of: 1.0 of 2" in summary and "<td>s_1_1_work.ipynb</td><td>9</td>" in summary

    save(tmp_path, {"export.csv": b"Student,ID,Quiz\nA,0,\nB,2,\n"})
    command = ["gradebook", tmp_path / "g.csv", tmp_path / "export.csv", "--column", "Quiz"]
    command = [*map(str, command), "--out", str(tmp_path / "new.csv")]
    assert main(command) == 1 and f"out of 9 and some out of {full}" in capsys.readouterr().err
    assert main([*command, "--out-of", "20"]) == 0
    assert (tmp_path / "new.csv").read_bytes() == b"Student,ID,Quiz\nA,0,20\nB,2,20\n"
