"""Links to a lab's settings, and settings that outlast a reload."""

import editing
import hosts
import pytest
from hosts import assert_readouts, live_lab, press, without_python
from playwright.sync_api import expect

from logitbook import labs

DESCENT = labs.get("descent")
WHOLE = "#lab=descent&v=2&a0=3&alpha=2.5&lab-end=2"
PRESET = "Diagonal valley"  # not one that swings, where the last bit can decide the end


def test_a_link_a_reload_and_back_keep_the_settings_and_the_points(site, new_page):
    page = new_page(f"{site}03-descent.html")
    lab = live_lab(page, "descent")
    for label in [PRESET, "Add", "Copy link"]:
        press(lab, label)
    expect(lab.locator(".lab-status")).to_contain_text("address bar")
    shared = DESCENT.presets[PRESET] | {"data": editing.points(lab)}
    assert "?" not in page.url
    other = new_page(page.url).locator("[data-lab=descent]")
    expect(other.locator(".lab-stage")).to_be_in_viewport(ratio=1)
    hosts.assert_shows(other, DESCENT, **shared)

    lab.locator("[name=a0]").fill("-3")
    page.locator("[data-lab=slope] [name=h]").fill("0.5")
    assert page.url.endswith("03-descent.html#lab-descent")
    without_python(page).reload()
    page.goto(f"{site}04-perceptron.html")
    page.context.unroute_all()
    page.go_back()
    hosts.assert_shows(live_lab(page, "descent"), DESCENT, **shared, a0=-3)
    expect(page.locator("[data-lab=slope] [name=h]")).to_have_value("0.5")


def test_a_mail_never_reaches_the_host_and_is_never_cut(site, new_page):
    page, sent = new_page(f"{site}10-spam.html?lab=spam&v=1&mail=old+secret#lab-spam"), []
    lab = live_lab(page, "spam")
    page.context.on("request", lambda r: sent.append(r.url.partition("#")[0] + str(r.headers)))
    mail = lab.locator("[name=mail]")
    expect(mail).to_have_value("old secret")
    assert "?" not in page.url

    mail.focus()
    page.keyboard.insert_text("x" * 100_000)
    expect(lab.locator(".lab-note")).to_contain_text("at most 100,000 characters")
    press(lab, "Copy link")
    expect(lab.locator(".lab-status")).to_contain_text("too long for a link")
    lab.locator("[name=blind]").check()
    press(lab, "Pitch to George")
    assert_readouts(lab, labs.get("spam").at(blind=True, mail=mail.input_value()).readouts)

    mail.fill("new secret & 100% #1\n迷惑")
    press(lab, "Copy link")
    without_python(page).reload()
    expect(mail).to_have_value("new secret & 100% #1\n迷惑")
    assert sent and "secret" not in str(sent)


def test_a_link_that_is_cut_anywhere_or_damaged_says_so_in_view(site, new_page):
    page = without_python(new_page(viewport={"width": 360, "height": 640}))
    page.goto(f"{site}03-descent.html")
    lab, warning = (
        page.locator("[data-lab=descent]"),
        page.get_by_text("damaged or cut short").locator("visible=true"),
    )
    damaged = [
        WHOLE.replace(old, new)
        for old, new in [
            ("v=2", "v=3"),
            ("=3", "=30"),
            ("&a0=3", ""),
            ("a0", "aO"),
            ("a0=3", "data=[[1],[2]]"),
            ("a0=3", "data=[["),
        ]
    ]
    for link in [
        *damaged,
        *(WHOLE[:end] for end in range(len("#lab=descent"), len(WHOLE))),
        "#lab=desc",
    ]:
        page.evaluate("link => location.hash = link", WHOLE)
        expect(lab.locator("[name=a0]")).to_have_value("3")
        expect(warning).to_have_count(0)
        page.evaluate("link => location.hash = link", link)
        expect(warning).to_be_in_viewport(ratio=1)
        expect(lab.locator("[name=a0]")).to_have_value("3" if link == "#lab=desc" else "1")


@pytest.mark.parametrize(
    ("query", "said", "a0"),
    [
        *(
            (query, "damaged", "1")
            for query in ["v=1&a0=3&alpha=1e9", "v=1&dataset=<b>", "v=99&a0=3"]
        ),
        ("v=1&a0=3&utm_source=x", "end of this link is missing", "3"),
    ],
)
def test_a_version_1_link_that_is_not_whole_says_so(query, said, a0, site, new_page):
    page = without_python(new_page())
    page.goto(f"{site}03-descent.html?lab=descent&{query}")
    expect(page.get_by_text(said)).to_be_in_viewport(ratio=1)
    expect(page.locator("[name=a0]")).to_have_value(a0)
