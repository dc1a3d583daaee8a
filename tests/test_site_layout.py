"""Every lab's panels can be seen with its sliders, on each size of screen."""

import hosts
import pytest
from hosts import without_python
from playwright.sync_api import expect

from logitbook import labs

PAGES = sorted({hosts.page_of(name) for name in labs.names()})
# Each returns what is wrong. A part is seen if nothing else is at its top, middle or bottom.
SEEN = """
    const shown = (selector) => [...lab.querySelectorAll(selector)].filter((e) => e.checkVisibility());
    const unseen = (parts) => parts.filter((part) => {
        const { left, width, top, bottom } = part.getBoundingClientRect();
        return [top + 2, (top + bottom) / 2, bottom - 2].some((y) => !part.contains(document.elementFromPoint(left + width / 2, y)));
    }).map((part) => part.ariaLabel ?? part.name);
    const pictures = () => shown(".lab-panel > svg"), controls = shown("[type=range], textarea");
    const clipped = shown("[type=number]").filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.name);
"""
TOGETHER = f"""(lab) => {{ {SEEN}
    lab.scrollIntoView({{ behavior: "instant" }});
    const rows = new Set(pictures().map((svg) => svg.getBoundingClientRect()).map((box) => [box.top, box.height].map(Math.round).join()));
    const overflows = document.fullscreenElement && lab.scrollHeight > lab.clientHeight;
    return [...unseen([...pictures(), ...controls]), ...clipped, ...rows.size === 1 ? [] : rows, ...overflows ? ["too tall"] : []];
}}"""
BY_A_TAP = f"""(lab) => {{ {SEEN}
    return shown("[data-action=tab]").flatMap((tab) => controls.flatMap((control) => {{
        tab.click();
        lab.scrollIntoView({{ behavior: "instant" }});
        control.parentNode.scrollIntoView({{ block: "nearest", behavior: "instant" }});
        const isRight = pictures().map((svg) => svg.parentNode.dataset.panel).join() === tab.dataset.for;
        return [...unseen([tab, ...pictures(), control]), ...clipped, ...isRight ? [] : ["wrong panel"]];
    }}));
}}"""


def resize(page, width, height):
    """And wait while the theme's sidebar slides over the page, or away."""
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(f"innerWidth === {width} && !document.getAnimations().length")


@pytest.mark.parametrize("name", PAGES)
def test_on_each_screen(name, site, new_page):
    page = without_python(new_page(reduced_motion="reduce"))
    page.goto(f"{site}{name}.html")
    page.evaluate("async () => { await window.MathJax?.startup?.promise; }")
    for box in page.locator("[name=h], [name=lam][min='1e-06']").all():
        box.fill("0.00000263")
    shown = [hosts.unfold(lab) for lab in page.locator("[data-lab]").all()]
    for width, height, test in [
        (1366, 650, TOGETHER),
        (1024, 700, TOGETHER),
        (360, 700, BY_A_TAP),
        (740, 360, BY_A_TAP),
    ]:
        resize(page, width, height)
        for lab in shown:
            assert lab.evaluate(test) == [], (lab.get_attribute("data-lab"), width)
    resize(page, 1366, 650)
    for lab in shown:
        hosts.press(lab, "Full screen")
        expect(page.locator(".lab:fullscreen")).to_be_visible()
        assert lab.evaluate(TOGETHER) == []
        page.evaluate("document.exitFullscreen()")
    assert page.locator("#pst-back-to-top").count() == 0
