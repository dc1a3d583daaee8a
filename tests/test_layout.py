"""Which part of the package may import which, and what that gives the browser and the sandbox."""

import ast
import graphlib
import subprocess
import sys

import pytest

import logitbook
from logitbook.checker.observing import given_names
from logitbook.core import PACKAGE
from logitbook.runtime import imports
from logitbook.site.extension import FOR_THE_BROWSER

# A part may import those in the rows above its own. "maths" is the rest of the top level.
LAYERS = [
    ["core"],
    ["maths"],
    ["labs", "fitting"],
    ["checker"],
    ["exercises"],
    ["__init__"],
    ["runtime", "authoring"],
    ["site", "classroom"],
    ["cli"],
    ["__main__"],
]
LAYER = {part: row for row, parts in enumerate(LAYERS) for part in parts}


def part_of(file):
    top = file.relative_to(PACKAGE).parts[0]
    return "maths" if top.endswith(".py") and file.stem not in LAYER else top.removesuffix(".py")


def loaded_by(code):
    program = f"{code}\nimport sys\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_imports_go_one_way_even_inside_functions():
    graph = {}
    for file in imports.SOURCES.values():
        modules = imports.imported_by(ast.walk(ast.parse(file.read_bytes())))
        graph[file] = set(filter(None, map(imports.SOURCES.get, modules)))
    assert PACKAGE / "labs/engine/notebook.py" in graph[PACKAGE / "labs/__init__.py"]
    backwards = [
        f"{file} imports {other}"
        for file, others in graph.items()
        for other in others
        if part_of(other) != part_of(file) and LAYER[part_of(other)] >= LAYER[part_of(file)]
    ]
    assert backwards == []
    graphlib.TopologicalSorter(graph).prepare()  # raises at a circle, and names it


def test_a_star_import_brings_the_public_names_and_leaves_a_students_own():
    namespace = {"features": "mine", "losses": "mine", "sgd": "mine", "labs": "mine"}
    before = dict(namespace)
    exec("from logitbook import *", namespace)
    assert before.items() <= namespace.items()
    assert given_names().keys() - namespace.keys() == {"np"}, "Add it to __all__ in __init__.py"
    assert {"check", "lab", "datasets"} <= set(logitbook.__all__)


def test_the_browser_gets_just_the_modules_that_its_python_loads():
    loaded = loaded_by(
        "import logitbook.site.browser\n"
        "from logitbook import exercises, labs\n"
        "[*map(labs.get, labs.names()), *map(exercises.of_chapter, exercises.chapters())]"
    )
    ours = set(filter(None, map(imports.SOURCES.get, loaded)))
    assert set(imports.with_their_imports(FOR_THE_BROWSER)) == ours


def test_a_module_that_cannot_run_in_the_browser_is_named():
    with pytest.raises(OSError, match=r"drawing\.py imports matplotlib"):
        imports.with_their_imports([PACKAGE / "labs/engine/drawing.py"])


def test_the_gradebook_loads_nothing_of_the_graders():
    assert not loaded_by("import logitbook.classroom.gradebook") & {"nbformat", "deno", "psutil"}
