"""Editing a lab's points as a reader does, in either host."""

import json

import hosts
import numpy as np
from hosts import press
from playwright.sync_api import expect
from pytest import approx

NEAR = 0.06  # a pixel or two, in the units of the data


def points(lab):
    """What Copy points gives."""
    lab.page.evaluate(
        "navigator.clipboard.writeText = async (text) => { window.copied = text; }; 0"
    )
    lab.locator("[data-action=copy]").dispatch_event("click")
    return json.loads(lab.page.evaluate("copied"))


def assert_has(lab, declared, inputs, labels, **settings):
    """The lab holds these points, and shows what CPython does for them."""
    data = points(lab)
    assert np.array(data[0]) == approx(np.array(inputs), abs=NEAR) and data[1] == list(labels)
    hosts.assert_shows(lab, declared, data=data, **settings)


def edit_by_mouse(lab, declared):
    """Drag, flip, add and remove, and then undo it all."""
    lab.locator(".lab-stage").scroll_into_view_if_needed()
    sample, mouse = declared.sample(declared.settings()), lab.page.mouse
    inputs, labels, is_flat = (
        sample.inputs.tolist(),
        sample.labels.tolist(),
        sample.inputs.ndim == 1,
    )

    def at(x, y):
        return hosts.on_screen(lab, declared, declared.data.panel, x, y)

    index = int(sample.places[0].argmin())
    moved, gap = ((-2.4, 0.1), (2.35, 0.7)) if is_flat else ((-2.9, 0.9), (2.9, -2.9))
    hosts.drag(lab.page, at(*(each[index] for each in sample.places)), at(*moved))
    inputs[index] = moved[0] if is_flat else moved
    assert_has(lab, declared, inputs, labels)
    mouse.click(*at(moved[0], labels[index] if is_flat else moved[1]))
    labels[index] = 1 - labels[index]
    mouse.click(*at(*gap))
    assert_has(lab, declared, [*inputs, gap[0] if is_flat else gap], [*labels, labels[index]])
    press(lab, "Remove")
    assert_has(lab, declared, inputs, labels)
    for _ in range(4):
        press(lab, "Undo")
    hosts.assert_shows(lab, declared)
    expect(lab.get_by_role("button", name="Undo")).to_be_disabled()


def edit_by_keyboard(lab, declared):
    """For a lab that starts with the ten points."""
    x, y = (each.tolist() for each in declared.data.book("ten"))
    picture = lab.locator(".lab-panels:not([hidden]) [role=application]")
    picture.focus()
    for key in ["n", "n", "ArrowLeft", "ArrowLeft", "ArrowUp", "p", "p", "Delete", "a", "f"]:
        lab.page.keyboard.press(key)
    assert_has(lab, declared, [x[0], x[1] - 0.21, *x[2:9], 0], [0, 1, *y[2:9], 0])
    expect(lab.locator(".lab-spoken")).to_contain_text("Point 10 of 10, at 0.00, has the label 0.")
    for _ in range(4):
        lab.page.keyboard.press("ControlOrMeta+z")
    hosts.assert_shows(lab, declared)
    expect(picture).to_be_focused()
