"""What users stored with release 1.0.0 opens whole. nbval runs its notebooks in a kernel too."""

import json
import runpy
import shutil
from pathlib import Path
from unittest import mock

import hosts
import matplotlib.pyplot as plt
import nbformat
import pytest
from classes import grade, save
from playwright.sync_api import expect

from logitbook import check, datasets, exercises, labs
from logitbook.authoring import notebooks
from logitbook.checker.judging import judge
from logitbook.checker.observing import define, observe
from logitbook.cli import main

RELEASE = Path(__file__).parent / "released/1.0.0"


def stored(name):
    return json.loads((RELEASE / name).read_bytes())


EXERCISES, LINKS = stored("exercises.json"), stored("links.json")
RIGHT = {name: each["right"][0] for name, each in EXERCISES.items() if each["right"]}
PRIVATE_ANSWERS = {
    "backward_difference": "def backward_difference(f, x, h):\n    return (f(x) - f(x - h)) / h",
    "zero_rate_guess": 'zero_rate_guess = "b"',
    "off_the_plateau": 'off_the_plateau = {"alpha": 60, "beta": 20}',
    "flat_in_words": 'flat_in_words = "A valley, or a plateau."',
}


def answered(file, answers):
    notebook = nbformat.read(RELEASE / file, 4)
    for cell in notebook.cells:
        if (name := cell.id.removeprefix("answer-")) in answers:
            cell.source = f'{answers[name]}\n\ncheck("{name}", {name})'
    return notebook


@mock.patch("matplotlib.pyplot.show", lambda: plt.close("all"))
def verdicts(notebook):
    """What each check says when the cells are run from the top."""
    namespace, said = {}, []
    for cell in notebook.cells:
        if cell.cell_type == "code" and notebooks.role(cell) in ("numpy", "exercise"):
            exec(cell.source, namespace)
            if name := notebooks.exercise_name(cell):
                said.append(namespace["check"](name, namespace[name]).status)
    return said


def marks(notebook, chapter, folder, *options):
    save(folder / "in", {"work.ipynb": nbformat.writes(notebook).encode()})
    row = grade(folder / "in", folder / "grades.csv", *options, chapter=chapter)["work.ipynb"]
    return row["status"], row["total"], row["possible"]


@pytest.mark.parametrize("line", (RELEASE / "imports.txt").read_text("utf-8").splitlines())
def test_every_import_that_was_shown_works(line):
    namespace = {}
    exec(line, namespace)
    assert namespace.keys() >= set(line.partition(" import ")[2].split(", "))


def test_the_manuals_programs_work(monkeypatch):
    monkeypatch.chdir(datasets.FOLDER)
    made = {}
    for source in stored("manual.json").values():
        exec(source, made)
    assert made["w"] == pytest.approx([1.5046, -4.0777], abs=1e-4)
    assert made["fit"].coef[1] == pytest.approx(0.00737284)
    assert made["LAB"].at(p=0.8).readouts == {"odds": pytest.approx(4)}


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_stays_in_its_chapter_and_its_right_answers_stay_right(name):
    was, exercise = EXERCISES[name], exercises.get(name)
    assert exercise in exercises.of_chapter(was["chapter"])
    assert (exercise.kind, exercise.marks) == (was["kind"], was["marks"])
    key = exercise.key(hidden=True)
    for source in was["right"]:
        assert check(name, define(source, name)).passed
        assert judge(key, observe(key["question"], define(source, name))).passed


@pytest.mark.parametrize(("page", "ids"), stored("cells.json").items(), ids=lambda v: str(v)[:9])
def test_every_cell_that_holds_saved_work_is_still_on_its_page(page, ids):
    cells = notebooks.read(notebooks.BOOK / f"{page}.ipynb").cells
    ids = [f"imports-{page[:2]}" if each == "22f16d5a" else each for each in ids]  # see store.js
    assert set(ids) <= {c.id for c in cells if notebooks.role(c) in ("numpy", "exercise")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "answers", "chapter", "passes", "total", "possible"),
    [
        ("chapter-03.ipynb", RIGHT, 3, 6, "11", "11"),
        ("download-02.ipynb", {}, 2, 5, "9", "12"),
        ("handout-04.ipynb", RIGHT, 4, 5, "9", "9"),
    ],
    ids=["chapter", "download", "handout"],
)
def test_a_notebook_checks_and_is_graded(file, answers, chapter, passes, total, possible, tmp_path):
    notebook = answered(file, answers)
    assert verdicts(notebook).count("passed") == passes
    assert marks(notebook, chapter, tmp_path) == ("graded", total, possible)


@pytest.mark.slow
def test_a_private_handout_checks_and_is_graded_by_its_file(tmp_path):
    notebook = answered("private-handout-03.ipynb", PRIVATE_ANSWERS)
    assert verdicts(notebook) == ["passed", "recorded", "passed", "written"]
    assert marks(notebook, 3, tmp_path, "--private", RELEASE / "private.py") == ("graded", "5", "5")
    ahead = {"backward_difference": "backward_difference = forward_difference"}
    assert verdicts(answered("private-handout-03.ipynb", ahead))[0] == "failed"


def test_a_private_file_makes_handouts_and_replaces_its_untouched_old_one(tmp_path, capsys):
    old = (RELEASE / "private-handout-03.ipynb").read_bytes()
    student = save(tmp_path, {"student/03-descent.ipynb": old}) / "student/03-descent.ipynb"
    private = RELEASE / "private.py"
    assert main(["handouts", str(tmp_path), "--chapter", "3", "--private", str(private)]) == 0
    assert "Kept your" not in capsys.readouterr().out
    names = [notebooks.exercise_name(cell) for cell in notebooks.read(student).cells]
    declared = runpy.run_path(str(private))["EXERCISES"]
    assert list(filter(None, names)) == [each.name for each in declared] == list(PRIVATE_ANSWERS)


def test_grades_fill_a_gradebook(tmp_path):
    export = "Student,ID,Quiz (7)\nPoints Possible,,12\nA,101,{}\nB,102,{}\nC,103,\n"
    save(tmp_path, {"export.csv": export.format("", "").encode()})
    files = [RELEASE / "grades.csv", tmp_path / "export.csv", "--out", tmp_path / "new.csv"]
    assert main(["gradebook", *map(str, files), "--column", "Quiz"]) == 0
    assert (tmp_path / "new.csv").read_text("utf-8") == export.format(9, 0)


@pytest.mark.parametrize("name", stored("control-ranges.json"))
def test_every_setting_that_a_link_could_hold_is_accepted(name):
    for control, ends in stored("control-ranges.json")[name].items():
        assert [labs.get(name).settings(**{control: end})[control] for end in ends] == ends


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["lab"])
def test_a_link_opens_the_run_that_was_shared(link, site, new_page):
    lab = hosts.live_lab(new_page(site + link["link"]), link["lab"])
    hosts.assert_readouts(lab, link["readouts"])
    expect(lab.locator(".lab-status")).to_be_empty()


def test_saved_work_opens_and_downloads_as_it_did(site, new_page):
    page, work = new_page(f"{site}02-surface.html"), stored("local-storage.json")
    page.evaluate("work => Object.assign(localStorage, work)", work)
    page.reload()
    expect(page.locator(".chapter-progress")).to_contain_text("passed: 5 of")
    expect(page.locator(".tag_id-ac0f052e")).to_contain_text("# mine")
    expect(page.locator("[data-exercise=plateau_guess] [value=c]")).to_be_checked()
    assert "→ 0" in page.locator("[data-exercise=no_bottom_in_words] textarea").input_value()
    with page.expect_download() as download:
        page.get_by_text("Download this chapter").click()
    then, now = (
        {cell.id: cell.source.partition("\n\n\ncheck(")[0] for cell in nbformat.read(file, 4).cells}
        for file in [RELEASE / "download-02.ipynb", download.value.path()]
    )
    ids = [key.rpartition(":")[2] for key in work]
    assert [now[each] for each in ids] == [then[each] for each in ids]


@pytest.mark.usefixtures("site_folder")
def test_a_built_site_is_replaced_whole_and_the_teachers_files_stay(tmp_path):
    save(tmp_path, dict.fromkeys([*stored("site-manifest.json")["files"], "CNAME"], b"old"))
    shutil.copy(RELEASE / "site-manifest.json", tmp_path / ".logitbook-site.json")
    assert main(["build", str(tmp_path)]) == 0
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert [file.name for file in files if file.read_bytes() == b"old"] == ["CNAME"]
