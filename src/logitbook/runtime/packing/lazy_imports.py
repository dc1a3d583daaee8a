"""Runs in Pyodide: imports the modules that were left out of the first download."""

import importlib.machinery
import io
import zipfile
from collections.abc import Callable
from typing import Any

FOLDER = "/lazy"
NAMES: set[str] = set()  # pack.py adds a line that fills this


class LazyFinder:
    """The last finder on sys.meta_path. `read(name)` returns a file of the runtime's."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        self.read = read
        self.fetched: set[str] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        parts = name.split(".")
        package = ".".join(parts[: 2 if parts[0] == "numpy" else 1])
        if package not in NAMES:
            return None
        if package not in self.fetched:
            content = self.read(f"lazy-{package}.zip").to_bytes()
            zipfile.ZipFile(io.BytesIO(content)).extractall(FOLDER)
            self.fetched.add(package)
            importlib.machinery.PathFinder.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(name, ["/".join([FOLDER, *parts[:-1]])])
