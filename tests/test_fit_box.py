"""The box for fitting a file, driven in the same way on the website and in JupyterLab."""

import io
from pathlib import Path

import hosts
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from logitbook import datasets, fit_file
from logitbook.fitting.box import Box
from logitbook.fitting.limits import MAX_BOX_MEGABYTES

FILES = Path(__file__).with_name("files")
PENGUINS = datasets.FOLDER / "penguins.csv"


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    with hosts.Jupyter(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(params=["site", "jupyter"])
def box(request, site, new_page):
    if request.param == "site":
        return new_page(f"{site}11-newton.html").locator("[data-fit]")
    page, server = new_page(may_throw=True), request.getfixturevalue("jupyter")
    server.open(page)
    server.run(page, "from logitbook import *\nbox = upload_and_fit()\nbox")
    return page.locator("[data-fit]")


def give(box, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    box.locator("input[type=file]").set_input_files(file)
    expect(box.locator(".fit-view > p").first).to_contain_text(name)


def choose(box, name, value):
    box.locator(f"select[name={name}]").select_option(value)
    expect(box.locator(".fit-view")).to_have_attribute("aria-busy", "false")


def assert_shows(box, fit):
    expect(box.locator("table tbody th")).to_have_text(fit.terms)
    weights = box.locator("table tbody td:nth-child(2)")
    expect(weights).to_have_text([f"{w:.6g}" for w in fit.coef])
    box.locator(".fit-plot img").wait_for()
    assert box.locator(".fit-plot img").evaluate("image => image.decode().then(() => true)")


def test_from_files_to_fits(box):
    give(box, "birds.csv", PENGUINS.read_bytes())
    expect(box).to_contain_text("body_mass_g: numbers, from 2700 to 6300; 2 gaps")
    assert box.locator("table").count() == 0
    choose(box, "outcome", "sex")
    assert_shows(box, fit_file(PENGUINS, "sex"))
    tick = box.locator("[name=ticked][data-column=island]")
    tick.uncheck()
    expect(box).to_contain_text("Not among the features: 'island'")
    expect(tick).to_be_focused()
    choose(box, "positive", "female")
    expect(box).to_contain_text("'female' counts as 1")

    give(box, "regions.csv", (FILES / "na_region.csv").read_bytes())
    choose(box, "outcome", "y")
    expect(box).to_contain_text("There is a question above about 'g'")
    box.get_by_role("button", name="Keep it as a category").click()
    assert_shows(box, fit_file(FILES / "na_region.csv", "y", gaps=[]))

    give(box, "merged.xlsx", (FILES / "merged_threes.xlsx").read_bytes())
    choose(box, "outcome", "y")
    assert_shows(box, fit_file(FILES / "merged_threes.xlsx", "y"))

    give(box, "kana.csv", (FILES / "halfwidth_kana.csv").read_bytes())
    box.get_by_text("Change how the file is read").click()
    box.locator("[name=encoding]").press_sequentially("cp932\n")
    expect(box).to_contain_text("kana.csv: cp932 text")
    choose(box, "outcome", "y")
    assert_shows(box, fit_file(FILES / "halfwidth_kana.csv", "y", encoding="cp932"))

    box.get_by_text("Paste a table").click()
    *lines, last = (FILES / "counts.csv").read_text("utf-8").replace(",", "\t").splitlines()
    box.locator("textarea").fill("\n".join(lines))
    box.locator("textarea").press("Enter")
    box.page.keyboard.insert_text(last)
    box.get_by_role("button", name="Use this table").click()
    expect(box).to_contain_text("pasted table: utf-8 text, separated by tabs")
    choose(box, "outcome", "recovered")
    box.get_by_role("button", name="Count each row that many times").click()
    assert_shows(box, fit_file(FILES / "counts.csv", "recovered", counts="count"))

    box.get_by_role("button", name="Challenger").click()
    assert_shows(box, fit_file(datasets.FOLDER / "challenger.csv", "damage", ["temp_f"]))


def test_large_files_odd_names_and_dropping(box, tmp_path):
    large = tmp_path / "large.csv"
    large.write_bytes(PENGUINS.read_bytes() + PENGUINS.read_bytes().partition(b"\n")[2] * 750)
    assert large.stat().st_size > 10 * 2**20  # more than one Jupyter message can hold
    box.locator("progress").evaluate(
        """(bar) => new MutationObserver(() => !bar.hidden && (window.seen ??= []).push(bar.value))
            .observe(bar, { attributes: true })"""
    )
    give(box, "large.csv", large.read_bytes())
    assert any(0.2 < share < 0.8 for share in box.page.evaluate("seen"))
    expect(box).to_contain_text("258,344 rows of data")

    with large.open("wb") as stream:
        stream.truncate(MAX_BOX_MEGABYTES * 10**6 + 1)
    box.locator("input[type=file]").set_input_files(large)
    expect(box.get_by_role("status")).to_contain_text("large.csv was not opened")
    expect(box.locator(".fit-view")).to_be_empty()

    name = "<img src=x onerror=alert(1)> $a$ \"'"
    content = pd.read_csv(PENGUINS)[["sex", "species"]].replace("Gentoo", name)
    content = content.rename(columns={"species": name}).to_csv(index=False)
    files = box.page.evaluate_handle(
        """(content) => {
            const files = new DataTransfer();
            files.items.add(new File([content], "<b>$x$.csv"));
            return files;
        }""",
        content,
    )
    box.dispatch_event("drop", {"dataTransfer": files})
    expect(box).to_contain_text("<b>$x$.csv: utf-8")
    choose(box, "outcome", "sex")
    expect(box.locator("table")).to_contain_text(f"{name}[Adelie]")
    box.locator(".fit-plot img").wait_for()
    assert box.locator("img").count() == 1 and box.locator("mjx-container").count() == 0


def test_on_the_site_no_request_carries_the_file_and_cells_get_its_table(site, new_page):
    page, requests = new_page(), []
    page.context.on("request", lambda request: requests.append(request))
    page.goto(f"{site}11-newton.html")
    box, cell = page.locator("[data-fit]"), page.locator(".tag_id-own-table")
    assert "no file yet" in hosts.submit(cell, "box.table").inner_text()
    give(box, "SECRET.csv", b"SECRETdose,y\n" + b"7771,0\n7772,1\n7772,0\n7771,1\n7773,1\n7773,0\n")
    choose(box, "outcome", "y")
    box.locator(".fit-plot img").wait_for()
    code = 'print(box.table["SECRETdose"].sum(), box.result.n, len(read_table("SECRET.csv")))'
    assert hosts.submit(cell, code).inner_text().strip() == "46632.0 6 2"
    page.get_by_text("Restart Python").click()
    assert hosts.submit(cell).inner_text().strip() == "46632.0 6 2"
    box.get_by_role("button", name="Penguins").click()
    expect(cell.locator(".box-outdated")).to_be_visible()
    page.get_by_text("Restart Python").click()
    assert hosts.submit(cell, 'len(box.table["sex"])').inner_text().strip() == "344"

    sent = [r for r in requests if r.url.startswith("http")]
    assert any(r.url.endswith("lazy-logitbook.zip") for r in sent)  # so the worker's are seen too
    assert not any("lazy-chardet" in r.url or "lazy-python_calamine" in r.url for r in sent)
    for request in sent:
        assert (request.method, request.post_data) == ("GET", None)
        assert not any(word in f"{request.url} {request.headers}" for word in ["SECRET", "7772,"])
    assert "7771" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def opened(file, *changes):
    box = Box()
    for change in [("file", str(file)), *changes]:
        box.change(*change)
    return box


def test_the_features_start_as_all_the_usable_columns(tmp_path):
    frame = pd.read_csv(PENGUINS)[["sex", "body_mass_g"]]
    frame.assign(name=[f"bird {i}" for i in frame.index], one=1, none="").to_csv(tmp_path / "a.csv")
    box = opened(tmp_path / "a.csv", ("outcome", "sex"))
    assert box.result.terms == ["intercept", "body_mass_g"]
    box.change("ticked", True, "name")
    assert box.result is None and "identifiers" in box.html()


def test_the_forms_text_settles_the_reading():
    box = opened(FILES / "qualtrics.csv", ("header", "1"), ("skip", "2-3"), ("outcome", "Q2"))
    assert box.result.n == 60
    box.change("gaps", '5.1, "9.1"', "Q1")
    assert np.isnan(box.table["Q1"][:2]).all() and 'value="5.1,9.1"' in box.html()
    box.change("skip", "two")
    assert box.result is None and "not a row" in box.html() and 'name="skip"' in box.html()


def test_a_workbooks_sheets_are_offered(tmp_path):
    book = io.BytesIO()
    with pd.ExcelWriter(book, engine="openpyxl") as writer:
        for name in "challenger", "penguins":
            pd.read_csv(datasets.FOLDER / f"{name}.csv").to_excel(
                writer, sheet_name=name, index=False
            )
    (tmp_path / "two.xlsx").write_bytes(book.getvalue())
    box = opened(tmp_path / "two.xlsx")
    assert "Read &#x27;penguins&#x27;" in box.html()
    box.change("sheet", "challenger")
    box.change("outcome", "damage")
    box.change("sheet", "penguins")
    assert "Choose the outcome" in box.html() and len(box.table["sex"]) == 344
