"""Handouts, from the book's exercises and from a teacher's private ones."""

import json
import runpy

import nbformat
import pytest
from classes import grade, notebook, save, ticked

from logitbook import exercises
from logitbook.authoring import notebooks
from logitbook.classroom.assignment import EXAMPLE
from logitbook.cli import main
from logitbook.exercises import checker

PRIVATE = runpy.run_path(str(EXAMPLE))["EXERCISES"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    assert main(["handouts", str(folder)]) == 0
    return folder


def text_of(file):
    return "\n".join(cell.source for cell in notebooks.read(file).cells)


def verdicts(file):
    """Run a handout's cells, but for its labs, and collect what each check says."""
    namespace, said = {}, []
    for cell in notebooks.read(file).cells:
        if cell.cell_type == "code" and notebooks.role(cell) != "lab":
            exec(cell.source, namespace)
            if notebooks.exercise_name(cell):
                said.append(eval(cell.source.splitlines()[-1], namespace).status)
    return said


def assert_no_secret(text, declared):
    for exercise in declared:
        assert exercise.solution not in text
        assert not exercise.explanation or exercise.explanation not in text
        assert not any(case in text for case in getattr(exercise, "hidden", []))


@pytest.mark.slow
@pytest.mark.parametrize("chapter", exercises.chapters())
def test_the_teacher_scores_full_marks_and_the_untouched_student_none(chapter, folder, tmp_path):
    (student,) = folder.glob(f"student/{chapter:02}-*.ipynb")
    teacher, declared = folder / "teacher" / student.name, exercises.of_chapter(chapter)
    nbformat.validate(notebooks.read(student))
    assert_no_secret(text_of(student), declared)
    assert verdicts(student) == ["not attempted"] * len(declared)
    assert set(verdicts(teacher)) == {"passed", "written"}

    unanswered = notebooks.read(notebooks.BOOK / student.name)  # none of its cells raises a doubt
    unanswered.cells.append(nbformat.v4.new_code_cell("tpyo"))
    files = {
        "s": student.read_bytes(),
        "t": teacher.read_bytes(),
        "a typo": json.dumps(unanswered).encode(),
    }
    place = save(tmp_path / "in", files)
    rows = grade(place, tmp_path / "grades.csv", "--time-limit", 10, chapter=chapter)
    full = str(sum(exercise.marks for exercise in declared))
    assert {name: (row["status"], row["total"], row["possible"]) for name, row in rows.items()} == {
        "s": ("graded", "0", full),
        "t": ("graded", full, full),
        "a typo": ("graded", "0", full),
    }


def test_chapters_can_be_picked_and_no_edit_is_overwritten(tmp_path, capsys):
    command = ["handouts", str(tmp_path), "--chapter", "3", "--chapter", "5"]
    assert main(command) == 0
    edited, other = sorted((tmp_path / "student").iterdir())
    assert (edited.name, other.name) == ("03-descent.ipynb", "05-sgd.ipynb")
    mine = edited.read_bytes().replace(b"hand it in", b"hand it in by Friday")
    edited.write_bytes(mine)
    assert main(command) == 0
    assert edited.read_bytes() == mine and capsys.readouterr().out.count("Kept your") == 1
    assert main(["handouts", str(tmp_path), "--chapter", "99"]) == 1


@pytest.mark.slow
def test_private_exercises_stay_private_and_are_graded(tmp_path):
    private = ["--private", str(EXAMPLE)]
    assert main(["handouts", str(tmp_path / "out"), "--chapter", "3", *private]) == 0
    student, teacher = (tmp_path / "out" / r / "03-descent.ipynb" for r in ["student", "teacher"])
    assert_no_secret(text_of(student), PRIVATE)
    assert "1.25" not in text_of(student) and "overshoot" not in text_of(student)
    assert verdicts(student) == ["not attempted"] * 4
    assert verdicts(teacher) == ["passed", "recorded", "passed", "written"]

    hard_coded = b"return {0.1: 5.9, 0.5: 2 - 2 * np.exp(-0.5)}.get(h)"
    files = {
        "right": teacher.read_bytes(),
        "public only": student.read_bytes().replace(b"return ...\\n", hard_coded + b"\\n"),
    }
    rows = grade(save(tmp_path / "in", files), tmp_path / "g.csv", *private, chapter=3)
    assert [rows[name]["total"] for name in files] == ["5", "0"]
    page = (tmp_path / "g-feedback/public only.html").read_text("utf-8")
    assert "not a hidden one" in page
    assert_no_secret(page, PRIVATE)

    forgot = grade(tmp_path / "in", tmp_path / "g.csv", chapter=3)["right"]
    assert forgot["total"] == "" and "--private" in forgot["status"]


@pytest.mark.slow
def test_a_private_check_in_the_sandbox_knows_no_more_than_the_students(tmp_path):
    start = "from logitbook.exercises import checker\ncheck = checker('{}')"
    trying = "for x in 'abc':\n    if check('zero_rate_guess', x).passed: break"
    lost = ticked("check('backward_difference', mine)", "It has passed the public cases only.")
    files = {"a": notebook(start, trying, lost, PRIVATE[2].solution)}
    row = grade(save(tmp_path / "in", files), tmp_path / "g.csv", "--private", EXAMPLE, chapter=3)[
        "a"
    ]
    assert (row["zero_rate_guess"], row["off_the_plateau"]) == ("0", "2")
    assert row["status"].startswith("check by hand: backward_difference (a saved output")


@pytest.mark.slow
def test_a_private_exercise_may_have_the_name_of_a_function_of_the_books(tmp_path):
    file = tmp_path / "private.py"
    file.write_text(
        "from logitbook.exercises import Write\n"
        "EXERCISES = [Write(name='sigmoid', title='', prompt='', ruled_out=['sigmoid'],"
        " starter='def sigmoid(z): ...', solution='def sigmoid(z): return 1 / (1 + np.exp(-z))',"
        " cases=['z=1.0'], hidden=['z=-2.0'])]",
        "utf-8",
    )
    star = "from logitbook import *"
    files = {
        "own": notebook(star, "def sigmoid(z): return (1 + np.tanh(z / 2)) / 2"),
        "starter": notebook(star, "def sigmoid(z): ..."),
        "the book's": notebook(star, "check('sigmoid', sigmoid)"),
    }
    rows = grade(save(tmp_path / "in", files), tmp_path / "g.csv", "--private", file, chapter=5)
    assert [rows[name]["total"] for name in files] == ["2", "0", "0"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("EXERCISES =", "OTHER =", "must define EXERCISES"),
        ("marks=2,", "marks=2 2", "SyntaxError"),
        ('"zero_rate_guess"', '"flat_in_words"', "2 exercises are called"),
        ('"zero_rate_guess"', '"total"', "is taken"),
        ("(f(x) - f(x - h)) / h", "(f(x) - f(x - h)) / k", "raises NameError"),
        ('"<", 0.05', '"<", 0', "does not pass"),
    ],
)
def test_a_fault_in_a_private_file_is_named(old, new, cause, tmp_path, capsys):
    file = tmp_path / "private.py"
    file.write_text(EXAMPLE.read_text("utf-8").replace(old, new), "utf-8")
    assert main(["handouts", str(tmp_path / "out"), "--chapter", "3", "--private", str(file)]) == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_public_keys_of_format_1_still_check():
    question = {"name": "twice", "starter": "def twice(x):\n    return ...", "cases": ["x=2"]}
    key = {"kind": "Write", "question": question, "expected": [4.0], "public": 1}
    key |= {"tolerance": 1e-6, "mistakes": []}
    check = checker(json.dumps({"format": 1, "keys": {"twice": key}}))
    assert check("twice", lambda x: x + x).passed and not check("twice", lambda x: x).passed
    with pytest.raises(ValueError, match="newer edition"):
        checker(json.dumps({"format": 4, "keys": {}}))
