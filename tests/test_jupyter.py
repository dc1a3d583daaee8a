"""The labs and the exercises in a real kernel: in JupyterLab and, for test-all, in Notebook 7."""

import json
import re
import shutil

import editing
import hosts
import pixels
import pytest
from hosts import assert_readouts
from playwright.sync_api import expect

import logitbook
from logitbook import exercises, labs
from logitbook.authoring import notebooks

DESCENT = labs.get("descent")
WINDOW = {"width": 1400, "height": 1300}


@pytest.fixture(
    scope="module", params=["lab", pytest.param("notebook", marks=pytest.mark.elsewhere)]
)
def jupyter(request, tmp_path_factory):
    with hosts.Jupyter(tmp_path_factory.mktemp("jupyter"), request.param) as server:
        yield server


@pytest.fixture(scope="module")
def page(jupyter, new_window):
    with new_window("jupyter", viewport=WINDOW) as context:
        context.set_default_timeout(hosts.PATIENCE)
        jupyter.open(context.pages[0])
        yield context.pages[0]


@pytest.mark.parametrize("name", labs.names())
def test_every_control_gives_what_cpython_gives(name, jupyter, page):
    lab = jupyter.show_lab(page, name)
    hosts.move_every_control(lab, labs.get(name), hosts.set_in_jupyter)
    if labs.get(name).data:
        editing.edit_by_mouse(lab, labs.get(name))


def test_points_are_edited_by_keyboard_and_read_back(jupyter, page):
    editing.edit_by_keyboard(jupyter.show_lab(page, "curve"), labs.get("curve"))
    lab = jupyter.show_lab(
        page, "descent", arguments="data=(np.array([-9, 9.5]), [0, 1])", before="import numpy as np"
    )
    hosts.press(lab, "Add")
    assert_readouts(lab, DESCENT.at(data=editing.points(lab)).readouts)
    jupyter.run(page, "print(*box.data)")
    expect(page.locator(".jp-OutputArea")).to_have_text("[-9. 9.5 0.25] [0. 1. 0.]")


def test_a_sliders_number_is_tidy_and_a_small_screen_holds_the_lab(jupyter, page):
    lab = jupyter.show_lab(page, "newton")
    expect(lab.locator(".widget-readout").nth(1)).to_have_text("0.00")
    page.set_viewport_size({"width": 1366, "height": 650})
    lab = jupyter.show_lab(page, "descent")
    lab.locator(".lab-stage").evaluate("stage => stage.scrollIntoView()")
    for part in lab.locator(".lab-panel:visible, .widget-slider:visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(WINDOW)


def test_one_figure_after_fifty_changes_and_a_rerun(jupyter, page):
    lab = jupyter.show_lab(page, "descent")
    for _ in range(50):
        lab.locator(".noUi-handle").first.press("ArrowRight")
    assert_readouts(lab, DESCENT.at(a0=1.5).readouts)
    lab = jupyter.show_lab(page, "descent")
    assert_readouts(lab, DESCENT.at().readouts)
    assert page.locator(".lab-figure").count() == 1
    assert page.locator(".jp-OutputArea img:visible").count() == 0


def test_a_view_that_opens_late_has_the_whole_picture(jupyter, page):
    jupyter.run(
        page,
        "from logitbook import lab\nbox = lab('descent')\nbox.set(alpha=5)\nbox.set(alpha=2)\nbox",
    )
    lab = page.locator(".lab-descent")
    lab.locator(".noUi-handle").first.press("ArrowRight")
    lab.locator(".noUi-handle").first.press("ArrowLeft")
    assert_readouts(lab, DESCENT.at().readouts)
    pixels.assert_looks_like_matplotlib(lab, DESCENT)


def test_a_frame_repeats_no_map_and_a_refused_change_is_answered():
    box = logitbook.lab("losses")
    whole = box.view.frame
    box.set(slope0=1)
    assert len(box.view.frame) < len(whole) / 3
    box._receive(None, {"set": {"eta": -1}, "id": 7}, [])
    reply = json.loads(box.view.frame)
    assert reply["request"] == 7 and "eta must be" in reply["error"]


def test_a_lab_starts_and_resets_exactly_where_its_call_says(jupyter, page):
    start = {"a0": 1 / 3, "alpha": 3.14159, "steps": 7, "dataset": "hours"}
    lab = jupyter.show_lab(page, "descent", arguments=f"**{start}")
    hosts.move_every_control(lab, DESCENT, hosts.set_in_jupyter, start)


@pytest.mark.parametrize("name", ["descent", "sgd"])
def test_the_pixels_are_matplotlibs(name, jupyter, page):
    pixels.assert_looks_like_matplotlib(jupyter.show_lab(page, name), labs.get(name))


def test_dragging_and_playing_move_the_widgets(jupyter, page):
    lab = jupyter.show_lab(page, "descent", arguments="steps=5")
    lab.locator(".lab-pad").first.click(position={"x": 1, "y": 1})
    assert_readouts(lab, DESCENT.at(a0=-10, b0=10, steps=5).readouts)
    expect(lab.locator(".widget-readout").first).to_contain_text("10")
    lab.get_by_role("button", name="Play").click()
    expect(lab.locator(".widget-readout").nth(4)).to_have_text(re.compile("[1-4]"))
    expect(lab.locator(".widget-readout").nth(4)).to_have_text("5")


def test_a_readers_function_drives_the_lab(jupyter, page):
    mine = "def mine(error, a, b, alpha, beta): return descent_step(error, a, b, 2 * alpha, beta)"
    lab = jupyter.show_lab(page, "descent", mine, "algorithm=mine")
    assert_readouts(lab, DESCENT.at(alpha=4).readouts)
    lab.get_by_role("button", name="Use the book's version").click()
    assert_readouts(lab, DESCENT.at().readouts)


def test_a_chapter_runs_from_top_to_bottom(jupyter, new_page):
    shutil.copy(notebooks.BOOK / "02-surface.ipynb", jupyter.folder)
    page = new_page(may_throw=True, viewport={"width": 1400, "height": 16_000})
    jupyter.open(page, "02-surface.ipynb")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    unanswered = page.get_by_text("This exercise is not attempted.")
    expect(unanswered).to_have_count(len(exercises.of_chapter(2)))
    expect(page.locator(".lab-surface .lab-marks path").first).to_be_visible()
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0


def test_an_answer_is_checked(jupyter, page):
    jupyter.run(page, "from logitbook import check\ncheck('x_for', lambda p, a, b: -b / a)")
    expect(page.locator(".jp-OutputArea")).to_contain_text("x_for(p=0.9, a=-1.5, b=4.0)")


def test_a_notebook_reopened_with_a_new_kernel_shows_its_labs_picture(jupyter, new_page):
    page = new_page(may_throw=True)
    jupyter.open(page, "reopened.ipynb")
    jupyter.show_lab(page, "descent")
    page.evaluate("""async () => {
        const { context, sessionContext } = jupyterapp.shell.currentWidget;
        await context.save();
        await sessionContext.shutdown();
    }""")
    jupyter.open(page, "reopened.ipynb")
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(page.get_by_text("Run this cell to bring it to life")).to_be_visible()
    assert page.locator(".jp-OutputArea img:visible").evaluate("img => img.naturalWidth") > 500
    expect(jupyter.show_lab(page, "descent")).to_be_visible()
    expect(page.get_by_text("Run this cell to bring it to life")).to_be_hidden()


def test_a_saved_notebook_keeps_a_picture():
    assert logitbook.lab("curve")._repr_mimebundle_()["image/png"].startswith("iVBOR")
