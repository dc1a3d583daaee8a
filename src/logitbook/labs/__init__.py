"""The labs: one module each, found by name. The machinery that runs them is in `engine`."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from logitbook.labs.engine import Lab
from logitbook.labs.engine.values import LabValues


def names() -> list[str]:
    files = Path(__file__).parent.glob("*.py*")
    return sorted(file.stem for file in files if not file.name.startswith("_"))


def get(name: str) -> Lab:
    if name not in names():
        raise ValueError(f"There is no lab called {name!r}. The labs are {', '.join(names())}.")
    declared = getattr(importlib.import_module(f"{__name__}.{name}"), "LAB", None)
    if not isinstance(declared, Lab) or declared.name != name:
        raise ValueError(f'labs/{name}.py must define LAB = Lab("{name}", …), named as the file.')
    return declared


def lab(
    name: str, algorithm: Callable[..., Any] | None = None, *, simple: bool = False, **settings: Any
) -> Any:
    """A live lab for a notebook, optionally with your own algorithm, `data` or starting settings.

    A `simple` lab folds away all but its first two panels and what can be dragged on them.
    """
    if sys.platform == "emscripten":  # a cell on the website, or the grader's sandbox
        return LabValues(get(name), algorithm, settings)
    from logitbook.labs.engine.notebook import LabBox

    return LabBox(get(name), algorithm, settings, simple)
