"""Every page of the built site: accessible, light to load, and whole on a phone or on paper."""

import functools
import gzip
import re
from urllib.parse import urlsplit

import hosts
import pytest
from hosts import live_lab
from playwright.sync_api import expect

from logitbook import labs
from logitbook.authoring import notebooks
from logitbook.runtime.downloads import downloads
from logitbook.site.server import Handler

PAGES = [path.stem for path in notebooks.paths()]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DATA = {
    "spambase.csv": ["10-spam"],
    "penguins.csv": ["12-softmax"],
    "wells.csv": ["13-effects", "15-checking"],
    "heart.csv": ["16-analysis"],
}


def settle(page):
    for name in page.locator("[data-lab]").evaluate_all("all => all.map(l => l.dataset.lab)"):
        live_lab(page, name)
    page.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready; }"
    )


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((downloads() / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    return [
        (violation["id"], node["html"][:200], node["failureSummary"][:300])
        for violation in found
        for node in violation["nodes"][:2]
        if violation["impact"] in ("serious", "critical")
    ]


@functools.cache
def size_as_sent(file):
    return len(gzip.compress(file.read_bytes(), 6))


def assert_light_with_only_its_own_data(name, fetched, host_folder):
    sizes = {path: size_as_sent(host_folder / path[1:]) for path in fetched if path.startswith("/")}
    for_python = re.compile(r"/python-|\.zip$|\.csv$")
    assert sum(size for path, size in sizes.items() if not for_python.search(path)) <= 1.5e6
    assert sum(sizes.values()) <= 9e6
    for file, users in DATA.items():
        assert name in users or not any(path.endswith(file) for path in fetched)


def assert_accessible_and_whole(page, scheme):
    page.emulate_media(color_scheme=scheme)
    expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    for width in [1280, 360]:
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_timeout(700)  # the theme marks what scrolls a moment after a resize
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert serious_violations(page) == [], (scheme, width)
    assert page.locator("mjx-merror").count() == 0
    scrolling = page.evaluate(
        """[...document.querySelectorAll("main *")]
            .filter(e => e.scrollWidth > e.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(e).overflowX))
            .filter(e => !e.closest(".math, pre, .highlight, .pst-scrollable-table-container, .cell_output"))
            .map(e => e.className)"""
    )
    assert scrolling == []


@pytest.mark.parametrize("name", [*PAGES, "../search"])
def test_a_page_is_light_to_load_and_accessible_in_both_themes(name, site, site_folder, new_page):
    page, fetched = new_page(reduced_motion="reduce"), set()
    page.context.on("request", lambda request: fetched.add(urlsplit(request.url).path))
    page.goto(f"{site}{name}.html")
    settle(page)
    assert_light_with_only_its_own_data(name, fetched, site_folder.parents[1])
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    for scheme in ["light", "dark"]:
        assert_accessible_and_whole(page, scheme)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_editor_and_its_verdict_are_accessible_too(scheme, site, new_page):
    page = new_page(f"{site}01-sigmoid.html", color_scheme=scheme, **PHONE)
    box = page.locator("[data-exercise=curve_from]")
    box.locator("pre").tap()
    box.locator(".cm-content").press("ControlOrMeta+Home")
    box.locator(".cm-content").press_sequentially("step = 'a' * 2  # note\n")
    box.locator(".cm-content").press("ControlOrMeta+End")
    box.locator(".cm-content").press_sequentially(" + 1")
    box.get_by_role("button", name="Check").tap()
    expect(box).to_have_attribute("data-verdict", "failed")
    assert serious_violations(page) == []


def test_a_second_chapter_downloads_none_of_the_runtime_again(site_folder, playwright, tmp_path):
    sent = []

    class Counting(Handler):
        def send_response(self, code, message=None):
            sent.append((code, self.path))
            super().send_response(code, message)

    def big_files():
        return [path for code, path in sent if code == 200 and "/python-" in path]

    with hosts.serving(site_folder, Counting) as address:
        context = playwright.chromium.launch_persistent_context(
            tmp_path, **hosts.chromium_options(playwright)
        )
        page = context.new_page()
        page.goto(f"{address}book/01-sigmoid.html")
        settle(page)
        first = set(big_files())
        assert len(first) >= 5
        sent.clear()
        page.goto(f"{address}book/02-surface.html")
        settle(page)
        context.close()
    assert first.isdisjoint(big_files())
    assert all("/lazy-" in path for path in big_files())  # what chapter 1 had no need of


@pytest.mark.parametrize("name", PAGES)
def test_without_javascript_and_on_paper_every_figure_is_there(name, site, new_page):
    page = new_page(f"{site}{name}.html", java_script_enabled=False)
    cells = notebooks.read(notebooks.BOOK / f"{name}.ipynb").cells
    plots = page.locator(".cell_output img").all()
    figures = page.locator(".cell_output:has(img)").count()
    assert figures == sum(cell.source.startswith("# Figure: ") for cell in cells)
    assert page.locator("[data-lab]").count() == sum(notebooks.role(c) == "lab" for c in cells)
    for media in ["screen", "print"]:
        page.emulate_media(media=media)
        assert all(plot.is_visible() and len(plot.get_attribute("alt")) > 40 for plot in plots)
        for panel in page.locator(
            ".lab-panels:not([hidden]) .lab-panel:not([hidden], .lab-folded)"
        ).all():
            assert panel.is_visible() and panel.locator(".lab-marks > *").count()
    assert not re.search(r"Traceback|Warning:|site-packages|ipykernel_", page.content())


def test_on_a_phone_the_menu_opens(site, new_page):
    page = new_page(f"{site}03-descent.html", **PHONE)
    page.locator(".primary-toggle:visible").tap()
    page.get_by_role("link", name="1. The sigmoid curve").first.tap()
    page.wait_for_url("**/01-sigmoid.html")


def test_a_screen_reader_hears_only_where_the_controls_came_to_rest(site, new_page):
    lab = live_lab(new_page(f"{site}02-surface.html"), "surface")
    heard = lab.evaluate(
        """async (lab) => {
            const heard = [], spoken = lab.querySelector(".lab-spoken"), box = lab.querySelector("[name=a]");
            const said = new Promise((done) => new MutationObserver(() => {
                heard.push(spoken.textContent);
                if (box.value === "0") done();
            }).observe(spoken, { childList: true }));
            for (let a = 10; a >= 0; a--) {
                box.value = a;
                box.dispatchEvent(new Event("input"));
                await new Promise(requestAnimationFrame);
            }
            await said;
            return heard;
        }"""
    )
    assert len(heard) <= 2 and heard[-1].startswith("error 0.30")


def test_the_landing_page_has_a_live_lab_on_its_first_screen(site, new_page):
    page = new_page(f"{site}../", viewport={"width": 1280, "height": 720})
    expect(page.locator("[data-lab][data-state=live]")).to_be_visible()
    expect(page.locator(".lab-pad").first).to_be_in_viewport(ratio=1)
    expect(page.locator("[type=range]").first).to_be_in_viewport()
    assert page.locator(".lab :is([type=range], [data-panel]):visible").count() == 2 + 2
    expect(page.locator(".lab-buttons button:visible, .lab-points:visible")).to_have_count(0)


def test_each_worksheet_prints_on_a_sheet_of_its_own(site, new_page):
    page = new_page(f"{site}worksheets.html")
    settle(page)
    for paper in ["A4", "Letter"]:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1 + 5


def test_a_demonstration_in_the_guide_opens_its_lab_with_its_settings(site, new_page):
    page = new_page(f"{site}teaching.html")
    assert page.locator("a[href*='#lab=']").count() > 24 and "lab(" not in page.inner_text("main")
    page.get_by_role("link", name="flip a middle point").click()
    expected = labs.get("penalty").at(lam=1e-5, flip5=True).readouts
    hosts.assert_readouts(live_lab(page, "penalty"), expected)
