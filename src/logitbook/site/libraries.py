"""Assembles the site's JavaScript libraries from the downloads."""

import json
import shutil
from pathlib import Path

from logitbook.runtime.downloads import PINS, cached, downloads, fingerprint

MATHJAX_FILES = ["tex-chtml.js", "output/chtml/fonts/woff-v2", "input/tex/extensions"]
NOT_THE_EDITOR = {"pyodide", "mathjax", "axe-core", "ws", "@types/emscripten"}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if source.is_dir() else shutil.copyfile)(source, target)


def _make_libraries(folder: Path) -> None:
    modules = downloads() / "node_modules"
    for name in MATHJAX_FILES:
        _copy(modules / "mathjax/es5" / name, folder / "mathjax" / name)
    _copy(modules / "mathjax/LICENSE", folder / "mathjax/LICENSE")
    for pinned in json.loads((PINS / "deno.lock").read_bytes())["npm"]:
        name = pinned.rpartition("@")[0]
        if name not in NOT_THE_EDITOR:
            entry = json.loads((modules / name / "package.json").read_bytes())["exports"]["import"]
            _copy(modules / name / entry, folder / "editor" / f"{name}.js")
            _copy(modules / name / "LICENSE", folder / "editor" / f"{name}.LICENSE")


def libraries() -> Path:
    """MathJax, and the editor's modules as editor/NAME.js."""
    return cached(f"libraries-{fingerprint([*PINS.iterdir(), Path(__file__)])}", _make_libraries)
