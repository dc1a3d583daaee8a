"""The manual, against the code that it describes."""

import re

import pytest
from test_labs import assert_frame_is_valid

import logitbook
from logitbook import labs
from logitbook.authoring import notebooks
from logitbook.site.markup import lab_markup

DOCS = notebooks.ROOT / "docs"


def run_example(page):
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)[1], namespace)
    return namespace


def test_the_example_lab_works_in_both_hosts(monkeypatch):
    lab = run_example("authoring.md")["LAB"]
    assert_frame_is_valid(lab, {"p": 0.9})
    assert 'data-lab="odds"' in lab_markup(lab)
    monkeypatch.setattr(labs, "get", lambda _: lab)
    assert logitbook.lab("odds", p=0.8).readouts == {"odds": pytest.approx(4)}


def test_the_api_page_has_every_function_and_lab_and_its_example_is_right():
    page = (DOCS / "api.md").read_text("utf-8")
    functions = [name for name in logitbook.__all__ if callable(getattr(logitbook, name))]
    assert [name for name in functions if f"`{name}(" not in page] == []
    assert all(f"`{name}`" in page for name in labs.names())
    assert run_example("api.md")["w"] == pytest.approx([1.5046, -4.0777], abs=1e-4)
