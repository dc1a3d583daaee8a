"""Hands in a lab on the website: the points, the handles and the landscape."""

import json
import re

import editing
import hosts
import numpy as np
import pytest
from hosts import assert_readouts, live_lab, press
from playwright.sync_api import expect

from logitbook import datasets, exercises, labs

DESCENT, PERCEPTRON = labs.get("descent"), labs.get("perceptron")
X, Y = datasets.ten_points()


def opened(name, site, new_page, **options):
    return live_lab(
        new_page(f"{site}{hosts.page_of(name)}.html", reduced_motion="reduce", **options), name
    )


def swipe(page, start, by):
    touch = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), *(("touchMove", k / 6) for k in range(1, 7))]:
        x, y = np.add(start, np.multiply(by, share)).tolist()
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_keyboard_another_data_set_and_a_full_lab(site, new_page):
    lab = hosts.unfold(opened("descent", site, new_page))
    editing.edit_by_keyboard(lab, DESCENT)

    press(lab, "Add")
    mine = editing.points(lab)
    press(lab, "Plateau")
    hosts.assert_shows(lab, DESCENT, data=mine, a0=5, b0=5)
    lab.locator("[name=dataset]").select_option("hours")
    hosts.assert_shows(lab, DESCENT, dataset="hours", a0=5, b0=5)
    press(lab, "Undo")
    hosts.assert_shows(lab, DESCENT, data=mine, a0=5, b0=5)

    press(lab, "Clear")
    expect(lab.locator(".lab-note")).to_contain_text("There are no points")
    lab.locator("[data-action=add]").evaluate(
        "add => { for (let i = 0; i < 205; i++) add.click(); }"
    )
    expect(lab.locator(".lab-note")).to_contain_text("one class. A lab holds at most 200 points")
    assert len(editing.points(lab)[1]) == 200


def test_a_finger_on_a_handle_never_scrolls_and_elsewhere_it_does(site, new_page):
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    lab = opened("descent", site, new_page, **phone)
    lab.evaluate("lab => lab.scrollIntoView()")
    page, before = lab.page, lab.page.evaluate("scrollY")

    def at(*place):
        return hosts.on_screen(lab, DESCENT, *place)

    swipe(page, at("surface", 1, 1), (0, -60))
    expect(lab.locator("[name=b0]")).to_have_value(re.compile(r"^[67]\."))
    press(lab, "Reset")
    lab.get_by_role("button", name="The curve and the data").tap()
    swipe(page, at("fit", X[0], 0), (0, -140))
    editing.assert_has(lab, DESCENT, X, [1, *Y[1:]])
    page.touchscreen.tap(*at("fit", 2, 0.1))
    editing.assert_has(lab, DESCENT, [*X, 2], [1, *Y[1:], 0])
    assert page.evaluate("scrollY") == before

    swipe(page, at("fit", 0, 0.5), (0, 90))
    page.wait_for_function(f"scrollY < {before}")
    assert len(editing.points(lab)[1]) == 11


def test_xor_defeats_the_perceptron_and_copied_points_answer_the_exercise(site, new_page):
    lab = opened("perceptron", site, new_page)
    lab.evaluate("lab => lab.scrollIntoView()")

    def draw(*clicks):
        press(lab, "Clear")
        for place in clicks:
            lab.page.mouse.click(*hosts.on_screen(lab, PERCEPTRON, "plane", *place))

    press(lab, "The end")
    press(lab, "Step back")
    assert_readouts(lab, PERCEPTRON.at(update=68).readouts)
    draw((-1, -1), (1, 1), (1, -1), (1, -1), (-1, 1))
    assert editing.points(lab)[1] == [0, 0, 1, 1]
    expect(lab.locator(".lab-note")).to_contain_text("has not halted")

    answer = json.dumps(exercises.get("hard_pair").example["data"])
    box = hosts.exercise(lab.page, "hard_pair")
    starter = exercises.get("hard_pair").starter
    expect(
        hosts.submit(box, starter.replace("...", json.dumps(editing.points(lab))))
    ).to_contain_text("points: 4")
    expect(hosts.submit(box, starter.replace("...", answer))).to_contain_text("✓ Correct")


def test_a_drag_turns_the_landscape_and_a_quick_one_leaves_no_backlog(site, new_page):
    surface = labs.get("surface")
    lab = hosts.unfold(opened("surface", site, new_page))
    expect(lab.locator("[data-idle=turn]")).to_contain_text("no effect")
    lab.locator("[name=landscape]").check()
    hosts.assert_shows(lab, surface, landscape=True)
    expect(lab.locator("[data-idle=turn]")).to_be_empty()
    middle, right = (hosts.on_screen(lab, surface, "landscape", x, 0) for x in (0, 0.75))
    hosts.drag(lab.page, middle, right)
    turn = int(lab.locator("[name=turn]").input_value())
    assert turn == pytest.approx(100, abs=1)
    hosts.assert_shows(lab, surface, landscape=True, turn=turn)

    x, y = hosts.on_screen(lab, surface, "fit", X[0], 0)
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    lab.locator(".lab-panels:not([hidden]) [data-panel=fit] .lab-pad").evaluate(
        """(pad, [x, clientY]) => {
            const post = Worker.prototype.postMessage;
            window.posted = 0;
            Worker.prototype.postMessage = function (m) { posted++; post.call(this, m); };
            for (let i = 1; i <= 50; i++) pad.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: x + 2 * i, clientY }));
        }""",
        [x, y],
    )
    data = editing.points(lab)
    hosts.assert_shows(lab, surface, landscape=True, turn=turn, data=data)
    assert data[0][0] > -1.5 and lab.page.evaluate("posted") == 2
