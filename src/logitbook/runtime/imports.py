"""Finds the modules that Pyodide needs by following imports, so that nobody keeps a list."""

import ast
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from logitbook.core import PACKAGE
from logitbook.runtime.downloads import BuildError

IN_PYODIDE = {"numpy", *sys.stdlib_module_names}
SOURCES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
}


def imported_by(nodes: Iterable[ast.AST]) -> set[str]:
    """The modules that the import statements among `nodes` name."""
    modules = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parts = (f"{node.module}.{alias.name}" for alias in node.names)
            modules |= {part if part in SOURCES else str(node.module) for part in parts}
    return modules


def with_their_imports(files: Iterable[Path], also: Collection[str] = ()) -> list[Path]:
    """`files`, and all of the package that importing them loads.

    An import inside a function is not followed: that is where a module keeps what needs CPython,
    or a download. `also` names the libraries besides numpy that these files may import.
    """
    found, waiting = set(), list(files)
    while waiting:
        if (file := waiting.pop()) in found:
            continue
        found.add(file)
        folders = file.relative_to(PACKAGE).parents
        waiting += [PACKAGE / folder / "__init__.py" for folder in folders]
        for module in imported_by(ast.parse(file.read_bytes(), file).body):
            if module in SOURCES:
                waiting.append(SOURCES[module])
            elif module.partition(".")[0] not in {*IN_PYODIDE, *also}:
                raise BuildError(
                    f"{file} imports {module} at its top, but it is loaded in the browser, which "
                    "has only numpy. Import that inside the function that needs it."
                )
    return sorted(found)


def fitting_modules() -> list[Path]:
    """All that fits a file, but for the command and the notebook's widget."""
    files = set(PACKAGE.glob("fitting/*.py"))
    files -= {SOURCES[f"logitbook.fitting.{name}"] for name in ["command", "widget"]}
    return with_their_imports(files, also=["chardet", "python_calamine", "matplotlib"])
