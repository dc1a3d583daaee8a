"""Assembles Python for the browser, and the site's other libraries, from the downloads."""

import json
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path

import deno

from logitbook.runtime.downloads import PINS, cached, downloads, fingerprint, run

PACKING = Path(__file__).parent / "packing"
PACKAGE = Path(__file__).parents[1]
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
MATHJAX_FILES = ["tex-chtml.js", "output/chtml/fonts/woff-v2", "input/tex/extensions"]
NOT_THE_EDITOR = {"pyodide", "mathjax", "axe-core", "ws", "@types/emscripten"}


def _build_inputs() -> list[Path]:
    return [*PINS.iterdir(), *PACKING.glob("*.*"), Path(__file__)]


def _pack(source: Path, target: Path, job: str) -> None:
    flags = ["--no-config", "--no-remote", "--allow-read", "--allow-env", f"--allow-write={target}"]
    command: list[str | Path] = [deno.find_deno_bin(), "run", *flags, PACKING / "pack.js"]
    run(
        [*command, downloads(), source, target, job],
        target,
        "Could not compile Python for the browser.",
    )


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if source.is_dir() else shutil.copyfile)(source, target)


def _make_python(folder: Path) -> None:
    for name in PYODIDE_FILES:
        _copy(downloads() / "node_modules/pyodide" / name, folder / name)
    print("Compiling Python for the browser (once)…", flush=True)
    wheel = next(downloads().glob("numpy-*.whl"))
    _pack(wheel, folder, "pack_runtime")
    with zipfile.ZipFile(wheel) as archive:
        licence = next(name for name in archive.namelist() if name.endswith("licenses/LICENSE.txt"))
        (folder / "LICENSE-numpy.txt").write_bytes(archive.read(licence))


def python() -> Path:
    """Pyodide, the standard library and numpy."""
    return cached(f"python-{fingerprint(_build_inputs())}", _make_python)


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
    return cached(f"libraries-{fingerprint(_build_inputs())}", _make_libraries)


def compiled_package(modules: Sequence[Path]) -> Path:
    """A zip of the bytecode of these modules of the package."""

    def make(folder: Path) -> None:
        source = folder / "source.zip"
        with zipfile.ZipFile(source, "w") as archive:
            for module in modules:
                archive.write(module, module.relative_to(PACKAGE.parent))
        _pack(source, folder, "pack_package")
        source.unlink()

    return cached(f"package-{fingerprint([*_build_inputs(), *modules])}", make) / "logitbook.zip"
