"""Answer on the site, edit a cell, download, Run All in a kernel, and grade. All must agree."""

import nbclient
import nbformat
import pytest
from classes import grade
from hosts import (
    assert_every_cell_runs,
    download,
    exercise,
    runnable_sources,
    submit,
    taught,
    write,
)
from playwright.sync_api import expect

from logitbook import check, exercises
from logitbook.authoring import notebooks
from logitbook.authoring.sync import taught_source
from logitbook.checker.observing import define
from logitbook.exercises import Analyse, Explain, Find, Predict, Write

CHAPTERS = [path for path in notebooks.paths() if notebooks.chapter_number(path)]


def answer(page, each, way):
    box = exercise(page, each.name)
    if isinstance(each, Explain):
        return box.locator("textarea").fill(f"In words, by way of {way}.")
    if isinstance(each, Predict):
        box.locator(f"[value={each.right}]").check()
        return submit(box)
    other = each.source(each.also_right) if isinstance(each, Find) else each.also_right
    return submit(box, each.solution if way == "solution" else other)


def assert_mistakes_get_cpythons_verdicts(page, each):
    box = exercise(page, each.name)
    expect(submit(box)).to_contain_text("not attempted")
    for mistake in each.mistakes if isinstance(each, Write | Analyse) else []:
        source = mistake.made_in(each)
        here = check(each.name, define(source, each.name)).headline.replace("`", "")
        assert here in submit(box, source).text_content()


def passed_on(page):
    return page.locator(".exercise-passed").evaluate_all("all => all.map(e => e.dataset.exercise)")


def passed_in(file):
    cells = nbformat.read(file, 4).cells
    return [notebooks.exercise_name(c) for c in cells if "✓ Correct" in str(c.get("outputs"))]


def run_all(file, folder):
    copy = folder / f"run-{file.name}"
    folder.mkdir(exist_ok=True)
    nbformat.write(nbclient.execute(nbformat.read(file, 4)), copy)
    return copy


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_every_cell_runs_and_right_answers_pass_in_all_three_hosts(path, site, new_page, tmp_path):
    chapter, page = notebooks.chapter_number(path), new_page(f"{site}{path.stem}.html")
    declared = exercises.of_chapter(chapter)
    marked = [each.name for each in declared if each.marks]
    for way, cell in [("solution", 0), ("also_right", -1)]:
        for each in declared:
            if each.marks and way == "solution":
                assert_mistakes_get_cpythons_verdicts(page, each)
            answer(page, each, way)
            if each.marks:
                expect(exercise(page, each.name)).to_have_attribute("data-verdict", "passed")
        assert passed_on(page) == marked
        expect(page.locator(".chapter-progress")).to_contain_text(f"{len(marked)} of {len(marked)}")
        assert_every_cell_runs(page, path)
        source = runnable_sources(path)[cell]
        edited = submit(page.locator(".tag_numpy").nth(cell), f"{source}\nprint('mine')")
        expect(edited).to_contain_text("mine")
        file = download(page, "Download this chapter", tmp_path / f"{way}.ipynb")
        nbformat.validate(nbformat.read(file, 4))
        assert passed_in(file) == passed_in(run_all(file, tmp_path / "in")) == marked

    full = str(sum(each.marks for each in declared))
    rows = grade(tmp_path / "in", tmp_path / "g.csv", chapter=chapter)
    assert [(row["status"], row["total"]) for row in rows.values()] == [("graded", full)] * 2


def test_an_edit_that_breaks_a_passed_answer_is_noticed_in_all_three(site, new_page, tmp_path):
    page = new_page(f"{site}03-descent.html")
    momentum, second = exercise(page, "with_momentum"), exercise(page, "second_difference")
    answer(page, exercises.get("with_momentum"), "solution")
    by_the_data = exercises.get("second_difference").solution + " * len(y) / 10"
    expect(submit(second, by_the_data)).to_contain_text("✓ Correct")
    write(taught(page, "slopes"), taught_source("slopes").replace("1e-05", "0.5"))
    first = runnable_sources(notebooks.BOOK / "03-descent.ipynb")[0]
    write(page.locator(".tag_numpy").first, first.replace("ten_points", "hours_of_study"))
    page.reload()
    for box in [momentum, second]:
        expect(box).to_contain_text("passed before the chapter's code above was changed")

    file = download(page, "Download this chapter", tmp_path / "in/work.ipynb")
    assert passed_in(run_all(file, tmp_path / "in")) == []
    for row in grade(tmp_path / "in", tmp_path / "g.csv", chapter=3).values():
        assert row["total"] == "0" and row["status"].count("a saved output says ✓") == 2

    expect(submit(momentum)).to_contain_text("passes with the book's own slopes")
    expect(submit(second)).to_contain_text("checked with your edits")
    assert passed_on(page) == []
