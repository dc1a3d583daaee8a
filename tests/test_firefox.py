"""The labs, the exercises and the box in Firefox. `make test-all` runs these."""

import shutil
from pathlib import Path

import hosts
import pytest
from hosts import assert_readouts, live_lab, write
from playwright.sync_api import expect

from logitbook import exercises, labs
from logitbook.exercises import Predict
from logitbook.labs.engine import Slider

pytestmark = pytest.mark.elsewhere


@pytest.fixture(scope="module")
def new_window(playwright):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    assert found, "These tests need Firefox. On Debian: sudo apt-get install firefox-esr"
    # This channel drives a stock Firefox, through WebDriver BiDi.
    with playwright.firefox.launch(channel="moz-firefox", executable_path=found) as firefox:
        yield lambda _cache, **options: firefox.new_context(**options)


def type_in(lab, index, control, value):
    """Key by key, since Playwright cannot fill a number box in a stock Firefox."""
    if isinstance(control, Slider):
        lab.locator(f"input[name={control.name}]").select_text()
        lab.page.keyboard.type(str(value))
    else:
        hosts.set_on_site(lab, index, control, value)


@pytest.mark.parametrize("name", labs.names())
def test_every_control_gives_what_cpython_gives(name, site, new_page):
    lab = live_lab(new_page(f"{site}{hosts.page_of(name)}.html"), name)
    hosts.move_every_control(lab, labs.get(name), type_in, hosts.start_of(name))


def test_exercises_are_checked_and_kept_and_an_edit_drives_the_lab(site, new_page):
    page = new_page(f"{site}03-descent.html")
    marked = [each for each in exercises.of_chapter(3) if each.marks]
    for each in marked:
        box = page.locator(f"[data-exercise={each.name}]")
        if isinstance(each, Predict):
            box.locator(f"[value={each.right}]").check()
        else:
            write(box, each.solution)
        box.get_by_role("button", name="Check").click()
        expect(box).to_have_attribute("data-verdict", "passed")
    cell = page.locator(".tag_id-def-descent_step")
    write(cell, "def descent_step(error, a, b, alpha, beta): return a - 0.01, b")
    cell.get_by_role("button", name="Run").click()
    expect(cell).to_contain_text("now runs your code")
    assert_readouts(live_lab(page, "descent"), {"a": 0, "b": 1})
    page.reload()
    expect(page.locator(".chapter-progress")).to_contain_text(f"{len(marked)} of {len(marked)}")


def test_a_workbook_is_fitted_and_plotted(site, new_page):
    box = new_page(f"{site}11-newton.html").locator("[data-fit]")
    box.locator("[type=file]").set_input_files(Path(__file__).parent / "files/merged_threes.xlsx")
    box.locator("[name=outcome]").select_option("y")
    expect(box.locator("table")).to_contain_text("0.53902")
    assert box.locator(".fit-plot img").evaluate("image => image.decode().then(() => true)")
