"""Stand-ins for what only shows things, so that an answer that draws or displays still runs."""

import builtins
import importlib.machinery
import sys
import time
from typing import Any

import logitbook
from logitbook.labs.engine.values import LabValues
from logitbook.runtime.cells import statements
from logitbook.runtime.stubs import Stub

LIBRARIES = {"matplotlib", "matplotlib_inline", "mpl_toolkits", "seaborn", "IPython", "ipywidgets"}


class StubFinder:
    """Finds and loads any module of LIBRARIES as a Stub."""

    def find_spec(self, name: str, *_: object) -> Any:
        if name.partition(".")[0] not in LIBRARIES:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _spec: object) -> Stub:
        return Stub()

    def exec_module(self, _module: object) -> None:
        pass


class Shell(Stub):
    """What IPython's transformer turns magics into calls on."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace

    def run_line_magic(self, name: str, line: str) -> Any:
        if name in ("run", "store"):
            raise FileNotFoundError(f"%{name} {line}")
        if name == "time":
            *_, last = (statement(self.user_ns) for statement in statements(line, "<magic>"))
            return last
        return Stub()


def give_ipython(namespace: dict[str, Any]) -> None:
    vars(builtins)["get_ipython"] = lambda: Shell(namespace)


def install() -> None:
    sys.meta_path.insert(0, StubFinder())
    for name in ["hint", "solution", "use_style", "upload_and_fit"]:
        setattr(logitbook, name, Stub())
    for owner, name in [(LabValues, "figure"), (time, "sleep")]:
        setattr(owner, name, Stub())
