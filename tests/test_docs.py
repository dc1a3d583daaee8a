"""The manual, against the code that it describes."""

import inspect
import re
import shlex
import shutil
import zipfile

import pytest
from manual import DOCS, examples, run_examples
from test_labs import assert_frame_is_valid

import logitbook
from logitbook import datasets, exercises, labs
from logitbook.authoring import notebooks
from logitbook.checker.observing import define
from logitbook.cli import main

PAGES = sorted(page.name for page in DOCS.glob("*.md"))


@pytest.fixture
def with_penguins(tmp_path, monkeypatch):
    shutil.copy(datasets.FOLDER / "penguins.csv", tmp_path)
    monkeypatch.chdir(tmp_path)


def commands(page):
    """Each command of the page's console examples, with the output that is shown for it."""
    shown = re.split(r"^\$ logitbook (.*)\n", "".join(examples(page, "console")), flags=re.M)
    return list(zip(map(shlex.split, shown[1::2]), shown[2::2], strict=True))


def test_every_page_with_an_example_is_run_here():
    with_examples = [page for page in PAGES if examples(page, "(?:python|console)")]
    assert with_examples == ["api.md", "authoring.md", "classroom.md", "fit.md"]


def test_the_example_lab_and_exercise_work(monkeypatch):
    made = run_examples("authoring.md")
    assert_frame_is_valid(made["LAB"], {"p": 0.9})
    monkeypatch.setattr(labs, "get", lambda _: made["LAB"])
    assert logitbook.lab("odds", p=0.8).readouts == {"odds": pytest.approx(4)}
    exercise = made["ODDS_OF"]
    monkeypatch.setattr(exercises, "get", lambda _: exercise)
    assert exercise.key()["expected"] == [3, 0.25]
    assert logitbook.check("odds_of", define(exercise.also_right, "odds_of")).passed
    assert logitbook.check("odds_of", lambda w, n: w / n).hint == "That is the probability."


def test_the_api_page_has_every_function_and_its_example_is_right():
    page = (DOCS / "api.md").read_text("utf-8")
    functions = [name for name in logitbook.__all__ if callable(getattr(logitbook, name))]
    assert [name for name in functions if f"`{name}(" not in page] == []
    assert run_examples("api.md")["w"] == pytest.approx([1.5046, -4.0777], abs=1e-4)


def test_the_api_page_names_the_chapter_that_shows_each_function_and_its_arguments():
    shown = {
        name: notebooks.chapter_number(path)
        for path in notebooks.paths()
        for cell in notebooks.read(path).cells
        if "taught" in cell.metadata.get("tags", [])
        for name in re.findall(r"^def (\w+)", cell.source, re.M)
    }
    rows = re.findall(r"^\| (\d+) \| (.*?) \|", (DOCS / "api.md").read_text("utf-8"), re.M)
    listed = {}
    for chapter, calls in rows:
        for name, arguments in re.findall(r"`(\w+)\((.*?)\)`", calls):
            listed[name] = int(chapter)
            parameters = inspect.signature(getattr(logitbook, name)).parameters
            assert [each.partition("=")[0] for each in arguments.split(", ")] == list(parameters)
    assert listed == {**shown, "newton_fit": 11}


@pytest.mark.usefixtures("with_penguins")
def test_the_fit_pages_examples_give_the_table_that_it_shows(capsys):
    ((command, table),) = commands("fit.md")
    assert f"{run_examples('fit.md')['fit']}\n" == table
    assert main(command) == 0 and capsys.readouterr().out == table


@pytest.mark.slow
def test_the_classroom_pages_commands_lead_from_a_handout_to_a_mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (handouts, _), *rest = commands("classroom.md")
    assert main(handouts) == 0
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.write("week2/teacher/03-descent.ipynb", "astudent_101_9001_03-descent.ipynb")
    export = "Student,ID,Chapter 3 (7)\nA,101,"
    (tmp_path / "export.csv").write_text(export, "utf-8")
    assert [main(command) for command, _ in rest] == [0, 0]
    full = sum(exercise.marks for exercise in exercises.of_chapter(3))
    assert (tmp_path / "filled.csv").read_text("utf-8") == f"{export}{full}\n"


@pytest.mark.parametrize("page", [*PAGES, "../README.md", "../CHANGELOG.md"])
def test_the_files_and_make_targets_that_a_page_names_exist(page):
    text, root = (DOCS / page).read_text("utf-8"), notebooks.ROOT
    for link in re.findall(r"\]\(([\w./-]+)\)", text):
        assert ((DOCS / page).parent / link).exists(), link
    for name in re.findall(r"`([\w/]+\.(?:py|js))`", text):
        if not re.search("DIR|NN|odds", name):  # those that are yet to be written
            assert (root / name).exists() or any((root / "src").rglob(name)), name
    for target in re.findall(r"(?:`|^)make ([a-z-]+)", text, re.M):
        assert f"\n{target}:" in (root / "Makefile").read_text("utf-8"), target
