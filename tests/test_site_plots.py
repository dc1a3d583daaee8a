"""Plots on the website: each figure cell against matplotlib, and then in the browser."""

import contextlib
import io
import json
import sys
from xml.etree import ElementTree

import hosts
import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook import style
from logitbook.authoring import notebooks, slips
from logitbook.fitting import plot as fit_plot
from logitbook.runtime.cells import new_namespace
from logitbook.site import plots
from logitbook.site.browser import Page

CHAPTERS = [path for path in notebooks.paths() if notebooks.chapter_number(path)]


def content(ax):
    """The data of the lines, points, bars and contours of either library's axes."""
    data = []
    for line in ax.lines:
        with contextlib.suppress(KeyError):  # an axhline has no data in xy, and a list in the other
            if not isinstance(line.get_xdata(), list):
                data.append(np.c_[line.get_xdata(), line.get_ydata()])
    data += [each.get_offsets() for each in ax.collections if "PathColl" in type(each).__name__]
    data += [each.levels for each in ax.collections if hasattr(each, "levels")]
    data += [bars.datavalues for bars in ax.containers]
    words = ax.get_xlabel(), ax.get_ylabel(), ax.get_title()
    return [np.asarray(each, float) for each in data], [ax.get_xlim(), ax.get_ylim()], words


def drawn_by(pyplot, cells, monkeypatch):
    """For each figure of the cells: its cell, and the content of its axes."""
    namespace, figures = new_namespace(), []
    plt.close("all")

    def note(figure):
        bars = [ax for ax in figure.axes if hasattr(ax, "_colorbar") and pyplot is plt]
        figures.append((cell.id, [content(ax) for ax in figure.axes if ax not in bars]))

    def as_svg(figure, real=plots._as_svg):
        ElementTree.fromstring(svg := real(figure))
        assert ">True<" not in svg
        note(figure)

    def show():
        note(plt.gcf())
        plt.close("all")

    with monkeypatch.context() as patch, matplotlib.rc_context(style.RC):
        patch.setattr(plots, "_as_svg", as_svg)
        patch.setattr(plt, "show", show)
        patch.setattr(fit_plot, "plt", pyplot)
        for cell in cells:
            with contextlib.redirect_stdout(io.StringIO()), plots.drawing():
                exec(cell.source, namespace)
            namespace["plt"] = pyplot
    return figures


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_every_figure_has_matplotlibs_data_and_limits(path, monkeypatch):
    cells = [cell for cell in notebooks.read(path).cells if notebooks.role(cell) == "numpy"]
    theirs, ours = (drawn_by(pyplot, cells, monkeypatch) for pyplot in [plt, plots.plt])
    described = {cell.id for cell in cells if cell.source.startswith("# Figure:")}
    assert {cell for cell, _ in theirs} == described
    for (cell, expected), (_, found) in zip(theirs, ours, strict=True):
        for (data, limits, words), (own, own_limits, own_words) in zip(
            expected, found, strict=True
        ):
            assert data and own_words == words, cell
            for values, own_values in zip(data, own, strict=True):
                np.testing.assert_allclose(own_values, values, err_msg=cell)
            off = np.abs(np.subtract(own_limits, limits)) / np.ptp(limits, axis=1, keepdims=True)
            assert off.max() < 0.01, (cell, limits, own_limits)


def test_only_the_slider_and_the_section_on_other_libraries_need_the_notebook():
    cells = [cell for path in CHAPTERS for cell in notebooks.read(path).cells]
    static = [cell.id for cell in cells if notebooks.role(cell) == "static"]
    assert static == ["489edd49", "16-pandas", "16-statsmodels", "16-sklearn", "16-agreement"]


def test_two_pages_may_not_share_a_cells_id(tmp_path):
    slips.check_cell_ids(notebooks.paths())
    copy = tmp_path / "13-copy.ipynb"
    copy.write_bytes(CHAPTERS[0].read_bytes())
    with pytest.raises(ValueError, match="13-copy.ipynb both have a cell with the ID imports-01"):
        slips.check_cell_ids([CHAPTERS[0], copy])


@pytest.mark.parametrize(
    "code",
    [
        "plt.Circle((0, 0), 1)",
        "plt.gca().get_aspect()",
        "plt.figure().add_subplot(projection='3d')",
        "plt.plot([1, 2], label='a'); plt.legend(loc=(0.1, 0.1))",
        "plt.contourf([[0, 1], [1, 9]], levels=[0, 1, 9]); plt.colorbar()",
        "plt.contourf([[0, 1], [1, 2]]); plt.colorbar(location='top')",
        "import matplotlib.colors",
        "import matplotlib; matplotlib.rcParams",
    ],
)
def test_a_call_that_is_lacking_gets_a_plain_message_and_no_picture(code, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("matplotlib")]:
        monkeypatch.delitem(sys.modules, name)
    plots.install()
    reply = Page().run([(code, True)])
    assert reply["error"].endswith(plots.ONLY_PART) and "http" not in reply["error"]
    assert reply["figures"] == []


def test_the_readers_own_slip_is_not_blamed_on_the_stand_in():
    page = Page()
    assert "xy" not in page.run([("plt.plot([1, 2]); nowhere", True)])["error"]
    assert page.run([("1", True)])["figures"] == []


def test_too_many_figures_are_left_out_and_stop_nothing(monkeypatch):
    monkeypatch.setattr(plots, "MAX_FIGURES", 2)
    reply = Page().run([("for k in range(3):\n    plt.plot([0, k])\n    plt.show()\nk", True)])
    assert (len(reply["figures"]), reply["error"]) == (2, "")
    assert "left out" in reply["output"] and reply["output"].endswith("2\n")


def picture(output):
    image = output.locator("img")
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    return image.get_attribute("src")


def test_a_plot_cell_is_edited_run_reset_and_xy_loads_only_for_that(site, new_page):
    page, fetched = new_page(), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{site}01-sigmoid.html")
    cell = page.locator(".tag_id-01-sigmoid-figure")
    books = cell.locator(".cell_output img")
    last = page.locator(".tag_numpy").last
    assert hosts.submit(last, "plot_data.__name__").inner_text().strip() == "'plot_data'"
    assert not any("lazy-xy" in url or "lazy-logitbook" in url for url in fetched)
    expect(books).to_be_visible()
    caption = "output => getComputedStyle(output, '::after').content"
    assert "Drawn by matplotlib" in cell.locator(".cell_output").evaluate(caption)

    output = hosts.submit(cell)
    assert "the%20midpoint" in picture(output) and "Drawn by xy" in output.inner_text()
    assert output.locator("img").get_attribute("alt") == books.get_attribute("alt")
    expect(books).to_be_hidden()
    output = hosts.submit(cell, "plot_data(x, y)\nplt.title('</text><script>alert(1)</script>')")
    assert "%3Cscript" not in picture(output)
    cell.get_by_role("button", name="Reset").click()
    expect(books).to_be_visible()
    expect(cell.locator(".box-output img")).to_have_count(0)

    answer = page.locator("[data-kind=Write]").first
    name = answer.get_attribute("data-exercise")
    output = hosts.submit(answer, f"plt.plot(x, x > 0)\ndef {name}(*given): return 0")
    assert "True" not in picture(output) and output.locator(".verdict").inner_text()


def test_a_picture_that_follows_an_edit_above_is_marked_until_it_is_drawn(site, new_page):
    page = new_page(f"{site}05-sgd.html")
    cell = page.locator(".tag_id-16b5052d")
    hosts.submit(page.locator(".tag_numpy").first, "import numpy as np")
    hosts.submit(hosts.taught(page, "cross_entropy"))
    expect(cell.locator(".box-outdated")).to_be_visible()
    assert picture(hosts.submit(cell))
    expect(cell.locator(".box-outdated")).to_be_hidden()


def test_an_edit_stays_in_its_chapter_and_one_that_two_chapters_shared_stays_in_both(
    site, new_page, tmp_path
):
    page = new_page(f"{site}01-sigmoid.html")
    hosts.write(page.locator(".tag_id-plots-01"), "# only in chapter 1")
    old = {"format": 1, "text": "import numpy as np  # mine", "original": "import numpy as np"}
    key = page.evaluate("Object.keys(localStorage).find((key) => key.endsWith('plots-01'))")
    key = key.replace("plots-01", "22f16d5a")
    page.evaluate("([key, old]) => localStorage.setItem(key, old)", [key, json.dumps(old)])
    page.goto(f"{site}04-perceptron.html")
    expect(page.locator(".tag_id-imports-04")).to_contain_text("# mine")
    assert "only in chapter 1" not in page.locator("main").inner_text()
    page.locator(".tag_id-imports-04").get_by_role("button", name="Reset").click()
    page.reload()
    expect(page.locator(".tag_id-imports-04")).not_to_contain_text("# mine")
    page.goto(f"{site}01-sigmoid.html")
    expect(page.locator(".tag_id-imports-01")).to_contain_text("# mine")

    work, saved = tmp_path / "work.json", tmp_path / "04.ipynb"
    work.write_text(json.dumps({"logitbook": "saved work", "format": 1, "work": {"22f16d5a": old}}))
    notebook = notebooks.read(CHAPTERS[3])
    notebook.cells[1].update(id="22f16d5a", source=old["text"])
    notebook.cells[1].metadata["logitbook"] = {"website": {}}
    nbformat.write(notebook, saved)
    for file, loaded in (work, "Loaded 2 of the 2"), (saved, "Loaded 1 of the 1"):
        page = new_page(f"{site}04-perceptron.html")
        page.locator(".work-bar [type=file]").set_input_files(file)
        expect(page.locator(".work-bar [role=status]")).to_contain_text(loaded)
        expect(page.locator(".tag_id-imports-04")).to_contain_text("# mine")


def test_a_lab_with_no_algorithm_says_that_it_does_not_follow_edits(site, new_page):
    page = hosts.without_python(new_page())
    page.goto(f"{site}02-surface.html")
    note = page.locator("[data-lab=surface] .box-outdated")
    expect(note).to_be_hidden()
    hosts.write(page.locator(".tag_numpy").first, "import numpy as np")
    expect(note).to_contain_text("the book's code")
    expect(note).to_be_visible()


def test_the_other_libraries_ran_in_the_build_and_do_not_follow_edits(site, new_page):
    page = hosts.without_python(new_page())
    page.goto(f"{site}16-analysis.html")
    cell = page.locator(".tag_id-16-agreement")
    expect(cell.locator(".cell_output")).to_contain_text("scikit-learn agrees: True")
    expect(cell.locator(".box-outdated")).to_be_hidden()
    hosts.write(page.locator(".tag_numpy").first, "import numpy as np")
    expect(cell.locator(".box-outdated")).to_be_visible()
