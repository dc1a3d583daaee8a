"""The notebooks as files. nbval, which finds every one of them under book/, runs them."""

import os
import re
import shutil
import subprocess
import sys

import matplotlib.pyplot as plt
import nbclient
import pytest
import yaml

from logitbook import exercises, labs
from logitbook.authoring import notebooks
from logitbook.authoring.sync import synced
from logitbook.core import PACKAGE
from logitbook.runtime.cells import new_namespace

every_notebook = pytest.mark.parametrize("path", notebooks.paths(), ids=lambda path: path.stem)
CHAPTERS = [path for path in notebooks.paths() if notebooks.chapter_number(path)]
every_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@every_notebook
def test_taught_code_and_exercises_have_not_drifted(path):
    assert notebooks.read(path) == synced(path), "Run: make sync"


@every_notebook
def test_the_markdown_reads_in_plain_jupyter_and_each_plot_is_described(path):
    for cell in notebooks.read(path).cells:
        assert cell.cell_type == "code" or not re.search(r"```\{|:::|\{\w+\}`", cell.source)
        if "plt.show()" in cell.source and "skip-execution" not in cell.metadata.get("tags", []):
            assert cell.source.startswith("# Figure: ")


def test_the_contents_list_every_notebook_and_every_lab_is_in_a_chapter():
    contents = yaml.safe_load((notebooks.ROOT / "_toc.yml").read_bytes())
    listed = [contents["root"], *(c["file"] for p in contents["parts"] for c in p["chapters"])]
    assert sorted(listed) == sorted(f"book/{path.stem}" for path in notebooks.paths())
    shown = [c.lab.name for path in CHAPTERS for c in notebooks.labs_shown(notebooks.read(path))]
    assert set(shown) == set(labs.names()), "Each lab needs a chapter with a cell that shows it."


@every_chapter
def test_every_solution_passes_with_only_what_its_chapter_has_defined(path, monkeypatch):
    """With the cells that the browser can run, which shows too that they need no others."""
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    namespace, met = {}, []
    for cell in notebooks.read(path).cells:
        if notebooks.role(cell) == "numpy":
            exec(cell.source, namespace)
        elif name := notebooks.exercise_name(cell):
            met.append(exercises.get(name))
            assert name not in namespace and {"hint", "solution"} <= set(namespace)
            exec(cell.source, namespace)
            assert "not attempted" in repr(namespace["check"](name, namespace[name]))
            exec(met[-1].solution, namespace)
            assert namespace["check"](name, namespace[name]).status in ("passed", "written")
    assert met == exercises.of_chapter(notebooks.chapter_number(path))


@every_chapter
def test_a_chapters_first_cell_gives_every_name_that_the_site_and_the_grader_do(path):
    namespace = {}
    exec(next(c for c in notebooks.read(path).cells if c.cell_type == "code").source, namespace)
    assert new_namespace().keys() - namespace.keys() == {"display", "__name__"}  # IPython has those


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chapter", "old", "new"),
    [
        ("03-descent", "a - alpha * slope_a, b - beta", "a + alpha * slope_a, b + beta"),
        ("05-sgd", "return w - eta * cross", "return w + eta * cross"),
        (
            "11-newton",
            '"penguins.csv", outcome="sex", features=["body_mass_g", "species"]',
            '"hours_of_study.csv", outcome="passed"',
        ),
    ],
)
def test_run_all_reaches_the_end_after_an_edit_that_the_text_invites(chapter, old, new):
    notebook = notebooks.read(notebooks.BOOK / f"{chapter}.ipynb")
    (cell,) = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    nbclient.execute(notebook)
    last = [cell for cell in notebook.cells if notebooks.role(cell) == "exercise"][-1]
    assert "not attempted" in str(last.outputs)


@pytest.mark.slow
def test_a_planted_wrong_sign_fails_nbval(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "logitbook")
    shutil.copy(notebooks.BOOK / "02-surface.ipynb", tmp_path)
    module = tmp_path / "logitbook/curves.py"
    module.write_text(module.read_text("utf-8").replace("a * x + b", "-a * x + b"), "utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-x", "."]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 1 and "AssertionError" in done.stdout
