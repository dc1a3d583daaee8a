"""The labs on the built site, in Chromium."""

import editing
import hosts
import pixels
import pytest
from hosts import assert_readouts, live_lab, press
from playwright.sync_api import expect

from logitbook import labs

DESCENT = labs.get("descent")


@pytest.fixture
def descent(site, new_page):
    return live_lab(new_page(f"{site}03-descent.html"), "descent")


@pytest.mark.parametrize("name", labs.names())
def test_every_control_gives_what_cpython_gives(name, site, new_page):
    lab = live_lab(new_page(f"{site}{hosts.page_of(name)}.html"), name)
    hosts.move_every_control(lab, labs.get(name), hosts.set_on_site, hosts.start_of(name))
    expect(lab).not_to_have_attribute("aria-busy", "true")
    if labs.get(name).data:
        editing.edit_by_mouse(lab, labs.get(name))


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        ("surface", "On a plateau"),
        ("descent", "Diagonal valley"),
        ("landscape", "Up the valley"),
        ("perceptron", "Ten flipped"),
        ("sgd", "Bold"),
        ("spam", "Work mail"),
    ],
)
def test_the_pixels_are_matplotlibs(name, preset, site, new_page):
    lab = live_lab(new_page(f"{site}{hosts.page_of(name)}.html"), name)
    press(lab, preset)
    pixels.assert_looks_like_matplotlib(lab, labs.get(name), **labs.get(name).presets[preset])


def test_a_control_moved_before_python_is_ready_takes_effect(site, new_page):
    page, held = new_page(), []
    page.context.route("**/numpy.zip", lambda route: held.append(route))
    page.goto(f"{site}03-descent.html")
    lab = page.locator("[data-lab=descent]")
    expect(lab).to_have_attribute("data-state", "loading")
    assert_readouts(lab, DESCENT.at().readouts)
    lab.locator("[name=alpha]").fill("7")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    assert_readouts(lab, DESCENT.at(alpha=7).readouts)


@pytest.mark.parametrize("file", ["numpy.zip", "core.zip", "pyodide.asm.wasm", "worker.js*"])
def test_when_python_cannot_start_the_lab_says_why_and_keeps_its_picture(file, site, new_page):
    page = new_page(may_throw=True)
    page.context.route(f"**/{file}", lambda route: route.fulfill(status=404))
    page.goto(f"{site}01-sigmoid.html")
    lab = page.locator("[data-lab=curve]")
    expect(lab).to_have_attribute("data-state", "error")
    expect(lab.locator(".lab-status")).to_contain_text("Python could not start: ")
    expect(lab.locator(".lab-marks path").first).to_be_visible()


def test_failed_downloads_can_be_tried_again_without_a_reload(site, new_page):
    page, files = new_page(may_throw=True), ["**/numpy.zip", "**/lazy-contourpy.zip"]
    for file in files:
        page.context.route(file, lambda route: route.abort())
    page.goto(f"{site}03-descent.html")
    lab = page.locator("[data-lab=descent]")
    lab.locator("[name=alpha]").fill("7")
    for file, said in zip(files, ["could not start", "could not be downloaded"], strict=True):
        expect(lab.locator(".lab-status")).to_contain_text(said)
        page.context.unroute(file)
        press(lab, "Try again")
    hosts.assert_shows(lab, DESCENT, alpha=7)
    expect(lab.locator(".lab-foot")).to_have_text("", use_inner_text=True)


def test_from_a_file_address_the_first_frames_show_with_advice(site_folder, new_page):
    lab = new_page((site_folder / "book/01-sigmoid.html").as_uri()).locator("[data-lab=curve]")
    expect(lab.get_by_text("logitbook serve")).to_be_visible()
    expect(lab.locator(".lab-marks path").first).to_be_visible()


def test_fifty_quick_changes_leave_no_backlog(descent):
    posted = descent.evaluate(
        """(lab) => {
            let posted = 0;
            const post = Worker.prototype.postMessage, box = lab.querySelector("[name=alpha]");
            Worker.prototype.postMessage = function (m) { window.posted = ++posted; post.call(this, m); };
            for (let i = 1; i <= 50; i++) {
                box.value = i / 10;
                box.dispatchEvent(new Event("input"));
            }
            return posted;
        }"""
    )
    assert_readouts(descent, DESCENT.at(alpha=5).readouts)
    assert posted <= descent.page.evaluate("posted") <= 3


def test_a_number_out_of_range_is_named_and_the_lab_recovers(descent):
    descent.locator("[name=alpha]").fill("500")
    expect(descent.locator(".lab-note")).to_contain_text("from 0.01 to 100")
    descent.locator("[name=alpha]").fill("0.0123456")
    assert_readouts(descent, DESCENT.at(alpha=0.0123456).readouts)


def test_dragging_the_keyboard_and_the_transport(descent):
    page, box = descent.page, descent.locator(".lab-pad").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 30, box["y"] + box["height"] / 4, steps=5)
    page.mouse.up()
    b0 = float(descent.locator("[name=b0]").input_value())
    assert b0 == pytest.approx(5.25, abs=0.15)
    assert_readouts(descent, DESCENT.at(a0=10, b0=b0).readouts)

    press(descent, "Reset")
    steps = descent.locator("[name=steps]")
    descent.get_by_label("steps, slider").press("Home")
    expect(steps).to_have_value("1")
    descent.get_by_label("steps, slider").press("ArrowRight")
    press(descent, "Step")
    assert_readouts(descent, DESCENT.at(steps=3).readouts)
    steps.fill("40")
    press(descent, "Play")
    expect(steps).not_to_have_value("40")
    press(descent, "Pause")
    assert int(steps.input_value()) < 40
    press(descent, "Play")
    expect(descent.get_by_role("button", name="Play")).to_be_visible()
    assert_readouts(descent, DESCENT.at(steps=40).readouts)


def test_a_slow_frame_says_so_and_does_no_work_off_screen(site, new_page):
    page = new_page(f"{site}03-descent.html")
    lab = live_lab(page, "starts")
    note = lab.locator(".lab-note")
    lab.locator("[name=alpha]").fill("9")
    expect(note).to_contain_text("rough map")
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.wait_for_timeout(1500)
    paused_at = note.text_content()
    page.wait_for_timeout(1000)
    assert "rough map" in paused_at and note.text_content() == paused_at
    lab.scroll_into_view_if_needed()
    assert_readouts(lab, labs.get("starts").at(alpha=9).readouts)
