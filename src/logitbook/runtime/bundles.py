"""Assembles what Pyodide loads: Python with numpy, and the book's own package."""

import shutil
import zipfile
from pathlib import Path

import deno

from logitbook.core import PACKAGE
from logitbook.runtime.downloads import PINS, cached, downloads, fingerprint, run

PACKING = Path(__file__).parent / "packing"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]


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


def _make_python(folder: Path) -> None:
    for name in PYODIDE_FILES:
        shutil.copyfile(downloads() / "node_modules/pyodide" / name, folder / name)
    print("Compiling Python for the browser (once)…", flush=True)
    _pack(next(downloads().glob("numpy-*.whl")), folder, "pack_runtime")
    for wheel in sorted(downloads().glob("*.whl")):
        name = wheel.name.partition("-")[0]
        if name != "numpy":
            _pack(wheel, folder, "pack_library")
        with zipfile.ZipFile(wheel) as archive:
            licence = min(
                (file for file in archive.namelist() if "/licenses/LICENSE" in file), key=len
            )
            (folder / f"LICENSE-{name}.txt").write_bytes(archive.read(licence))


def python() -> Path:
    """Pyodide, the standard library, numpy and the libraries that load on demand."""
    return cached(f"python-{fingerprint(_build_inputs())}", _make_python)


def compiled_package(modules: list[Path]) -> Path:
    """A zip of the bytecode of these modules of the package."""

    def make(folder: Path) -> None:
        source = folder / "source.zip"
        with zipfile.ZipFile(source, "w") as archive:
            for module in modules:
                archive.write(module, module.relative_to(PACKAGE.parent))
        _pack(source, folder, "pack_package")
        source.unlink()

    return cached(f"package-{fingerprint([*_build_inputs(), *modules])}", make) / "logitbook.zip"
