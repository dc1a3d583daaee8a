"""Editing, checking and keeping work on the built site, in Chromium."""

import csv
import json

import nbformat
import pytest
from hosts import assert_every_cell_runs, assert_readouts, exercise, live_lab, submit, taught, write
from playwright.sync_api import expect

from logitbook import check, exercises, labs
from logitbook.authoring import notebooks
from logitbook.cli import main

DESCENT = labs.get("descent")
X_FOR = exercises.get("x_for")
MARKED = sum(bool(each.marks) for each in exercises.of_chapter(1))


@pytest.mark.parametrize(
    "path",
    [path for path in notebooks.paths() if not notebooks.chapter_number(path)],
    ids=lambda path: path.stem,
)
def test_every_cell_runs_outside_the_chapters(path, site, new_page):
    """The journeys run those of the chapters."""
    assert_every_cell_runs(new_page(f"{site}{path.stem}.html"), path)


def test_an_edited_step_drives_the_lab_until_the_books_is_asked_back(site, new_page):
    page = new_page(f"{site}03-descent.html")
    doubled = "def descent_step(error, a, b, alpha, beta):\n    da, db = slopes(error, a, b)\n"
    doubled += "    return a - 2 * alpha * da, b - beta * db"
    expect(submit(taught(page, "descent_step"), doubled)).to_contain_text("now runs your code")
    lab = live_lab(page, "descent")
    assert_readouts(lab, DESCENT.at(alpha=4).readouts)
    lab.get_by_role("button", name="Use the book's version").click()
    assert_readouts(lab, DESCENT.at().readouts)
    expect(lab.locator(".lab-yours")).to_be_hidden()

    submit(taught(page, "slopes"), "def slopes(error, a, b):\n    return 1 / 0")
    lab.scroll_into_view_if_needed()
    expect(lab.locator(".lab-note")).to_contain_text("line 2: return 1 / 0")


def test_an_edited_sgd_update_drives_its_lab(site, new_page):
    page = new_page(f"{site}05-sgd.html")
    update = (
        "def sgd_update(w, phi, t, eta):\n    w -= 2 * eta * cross_entropy_gradient(w, phi, t)\n"
    )
    submit(taught(page, "sgd_update"), f"{update}    return w")
    assert_readouts(live_lab(page, "sgd"), labs.get("sgd").at(eta=0.2).readouts)


def test_an_endless_step_is_stopped_by_the_time_limit(site, new_page):
    page = new_page(f"{site}03-descent.html")
    submit(taught(page, "descent_step"), "def descent_step(*_):\n    while True: pass")
    lab = page.locator("[data-lab=descent]")
    lab.scroll_into_view_if_needed()
    expect(lab.locator(".lab-status")).to_contain_text("Stopped after 15 seconds")
    expect(page.get_by_text("now runs your code")).to_be_hidden()
    taught(page, "descent_step").get_by_role("button", name="Reset").click()
    expect(lab.locator(".lab-status")).to_be_empty()
    lab.locator("[name=alpha]").fill("3")
    assert_readouts(lab, DESCENT.at(alpha=3).readouts)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("while True: pass", "Stopped."),
        ("x = 1\nx / 0", "line 2: x / 0"),
        ("def f(:", "SyntaxError"),
        ("print('<img src=x>' * 10**6)", "output cut"),
        ("hoard = [np.empty(10**8) for _ in range(99)]", "MemoryError"),
        ("import os; os._exit(1)", "restarted"),
        ("input()", "EOFError"),
        ("fit_file('mine.csv', 'y')", "none of your files"),
        ("import pandas", "needs the notebook"),
        ("import statistics; print(statistics.median([1, 2, 9]), np.median([4, 8]))", "2 6.0"),
    ],
)
def test_after_any_code_the_text_is_there_and_the_labs_work(source, said, site, new_page):
    page = new_page(f"{site}01-sigmoid.html", may_throw="_exit" in source)
    lab, cell = live_lab(page, "curve"), page.locator(".tag_numpy").first
    write(cell, source)
    cell.get_by_role("button", name="Run").click()
    if said == "Stopped.":
        cell.get_by_role("button", name="Stop").click()
    expect(cell.locator(".box-output")).to_contain_text(said)
    assert cell.locator("img").count() == 0
    assert cell.locator(".cm-content").inner_text().strip() == source
    lab.locator("[name=a]").fill("-2")
    assert_readouts(lab, labs.get("curve").at(a=-2).readouts)


def test_the_books_own_code_has_no_time_limit(site, new_page):
    page = new_page()
    page.add_init_script("""const wait = setTimeout;
        setTimeout = (act, ms, ...rest) => wait(act, ms === 15_000 ? 1 : ms, ...rest);""")
    page.goto(f"{site}04-perceptron.html")
    cell = page.locator(".tag_numpy").last
    assert "Stopped" not in submit(cell).inner_text()
    expect(submit(cell, "while True: pass")).to_contain_text("Stopped after 15 seconds")


def test_the_editor_loads_when_needed_and_tab_leaves_it(site, new_page):
    page, fetched = new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site}01-sigmoid.html")
    live_lab(page, "curve")
    assert not any("codemirror" in url for url in fetched)
    box = exercise(page, "x_for")
    write(box, X_FOR.solution + "\nprint(len(x))")  # x comes from a cell that has not run yet
    page.keyboard.press("Shift+Enter")
    expect(box.locator(".box-output")).to_contain_text("10\n✓ Correct")
    page.keyboard.press("Tab")
    expect(box.get_by_role("button", name="Check")).to_be_focused()


def test_work_survives_a_reload_a_second_tab_and_a_new_edition(site, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    second = page.context.new_page()
    second.goto(page.url)
    exercise(second, "shift_guess").locator("[value=a]").check()
    submit(exercise(page, "x_for"), X_FOR.solution)
    expect(exercise(second, "x_for")).to_contain_text("np.log((1 - p) / p)")

    def revise(route):
        response = route.fetch()
        route.fulfill(
            response=response, body=response.text().replace(">x_for</span>", ">x_for </span>")
        )

    page.route("**/01-sigmoid.html", revise)
    page.reload()
    box = exercise(page, "x_for")
    expect(exercise(page, "shift_guess").locator("[value=a]")).to_be_checked()
    expect(box).to_contain_text("has changed since you edited it")
    expect(page.locator(".nav-progress").first).to_contain_text(f"1/{MARKED}")
    box.get_by_role("button", name="Reset").click()
    expect(box.locator(".answer")).to_contain_text("return ...")
    expect(page.locator(".chapter-progress")).to_contain_text(f"0 of {MARKED}")
    box.get_by_role("button", name="Undo reset").click()
    expect(box.locator(".answer")).to_contain_text("np.log((1 - p) / p)")


def test_format_1_opens_and_another_book_on_the_host_is_not_mixed_in(site, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    record = json.dumps({"format": 1, "text": "b", "original": "", "passed": True})
    store = "([key, value]) => localStorage.setItem(key, value)"
    page.evaluate(store, ["logitbook:/other/:answer-shift_guess", record])
    page.evaluate(store, ["logitbook:/some/course/:answer-x_for", "{damaged"])
    page.reload()
    expect(page.locator(".chapter-progress")).to_contain_text(f"0 of {MARKED}")
    page.evaluate(store, ["logitbook:/some/course/:answer-shift_guess", record])
    page.reload()
    expect(page.locator(".chapter-progress")).to_contain_text(f"1 of {MARKED}")


@pytest.mark.parametrize(
    "sabotage",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })",
    ],
    ids=["full", "blocked"],
)
def test_the_page_says_when_work_is_not_saved(sabotage, site, new_page):
    page = new_page(may_throw=True)  # the theme's own scripts throw
    page.add_init_script(sabotage)
    page.goto(f"{site}01-sigmoid.html")
    expect(submit(exercise(page, "x_for"), X_FOR.solution)).to_contain_text("Correct")
    expect(page.get_by_role("alert")).to_contain_text("not being saved")


def test_the_download_holds_the_readers_answers_and_is_graded(site, new_page, tmp_path):
    page, words = new_page(f"{site}01-sigmoid.html"), 'It is """75%""" \\frac 七\nsecond line\\'
    write(exercise(page, "x_for"), X_FOR.solution)
    exercise(page, "shift_guess").locator("[value=b]").check()
    exercise(page, "odds_in_words").locator("textarea").fill(words)
    with page.expect_download() as download:
        page.get_by_text("Download this chapter").click()
    assert download.value.suggested_filename == "01-sigmoid.ipynb"
    download.value.save_as(tmp_path / "class/student.ipynb")
    notebook = nbformat.read(tmp_path / "class/student.ipynb", 4)
    nbformat.validate(notebook)
    cells = {cell.id: cell.source for cell in notebook.cells}
    namespace = {"check": check}
    exec(cells["answer-odds_in_words"], namespace)
    assert namespace["odds_in_words"].strip() == words

    grades = tmp_path / "grades.csv"
    assert main(["grade", str(tmp_path / "class"), "--chapter", "1", "--out", str(grades)]) == 0
    with grades.open(encoding="utf-8-sig", newline="") as file:
        assert [row["total"] for row in csv.DictReader(file)] == ["3"]


def test_a_solution_is_folded_and_search_does_not_reveal_it(site, site_folder, new_page):
    page = new_page(f"{site}01-sigmoid.html")
    box = exercise(page, "curve_from")
    assert "must fall as" not in page.locator("main").text_content()
    box.get_by_text("Solution").click()
    expect(box.locator(".solution")).to_contain_text("must fall as")
    expect(box.locator(".solution mjx-container").first).to_be_visible()
    index = (site_folder / "searchindex.js").read_text("utf-8")
    assert '"steep"' in index and "new_a" not in index
    assert not (site_folder / "_sources").exists() or not any((site_folder / "_sources").iterdir())
    page.goto(f"{site}../search.html?q=momentum")
    expect(page.locator("ul.search .context").first).to_be_visible()
    assert "keep * v_a" not in page.locator("ul.search").text_content()
