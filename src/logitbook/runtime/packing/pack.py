"""Runs inside Pyodide at build time: compiles Python to bytecode and sorts it into zips.

What every page needs goes into `core.zip` and `numpy.zip`. Each other module goes into a zip
named after its package, which `lazy_imports.py` fetches when it is first imported.
"""

import importlib.util
import marshal
import re
import sys
import zipfile
from collections import defaultdict
from pathlib import Path

SITE = "/lib/python3.14/site-packages"
# With what these import, the modules that the book's own code uses on most pages.
NEEDED = """numpy ast base64 dataclasses html inspect json linecache pathlib secrets
    traceback zipfile encodings.cp437"""
LIBRARIES = ["chardet", "contourpy", "python_calamine", "xy"]
UNWANTED = r"/tests/|_tests\.|/(f2py|distutils|_pyinstaller|_examples)/|_simd\.|lapack_lite"


def bytecode(source: bytes, filename: str, optimize: int) -> bytes:
    code = compile(source, filename, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def write(name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(f"/out/{name}.zip", "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)


def pack_runtime() -> None:
    wheel = zipfile.ZipFile("/source.zip")
    wheel.extractall(SITE)
    importlib.invalidate_caches()
    for name in NEEDED.split():
        importlib.import_module(name)
    needed = set(sys.modules)

    zips: dict[str, dict[str, bytes]] = defaultdict(dict)
    for archive in [zipfile.ZipFile("/lib/python314.zip"), wheel]:
        for path in archive.namelist():
            if not path.endswith((".py", ".so")) or re.search(UNWANTED, path):
                continue
            parts = path.split(".")[0].removesuffix("/__init__").split("/")
            name = "lazy-" + ".".join(parts[: 2 if archive is wheel else 1])
            if ".".join(parts) in needed:
                name = "numpy" if archive is wheel else "core"
            content = archive.read(path)
            if path.endswith(".py"):
                # Pyodide reads its own docstrings; the rest are dropped for size.
                optimize = 0 if "pyodide" in parts[0] else 2
                path, content = path + "c", bytecode(content, f"<book library {path}>", optimize)
            zips[name][path] = content
    lazy = [name.removeprefix("lazy-") for name in zips if name.startswith("lazy-")]
    lazy += LIBRARIES
    finder = Path("/lazy_imports.py").read_bytes() + f"NAMES.update({lazy})".encode()
    zips["core"]["lazy_imports.pyc"] = bytecode(finder, "<book lazy imports>", 2)
    for name, files in zips.items():
        write(name, files)


def pack_library() -> None:
    wheel = zipfile.ZipFile("/source.zip")
    name = next(name for name in LIBRARIES if f"{name}/__init__.py" in wheel.namelist())
    files = {}
    for path in filter(re.compile(rf"{name}/.*\.(py|so|bin)").fullmatch, wheel.namelist()):
        content = wheel.read(path)
        if path.endswith(".py"):
            path, content = path + "c", bytecode(content, f"<book library {path}>", 2)
        files[path] = content
    write(f"lazy-{name}", files)


def pack_package() -> None:
    source = zipfile.ZipFile("/source.zip")
    files = {f"{p}c": bytecode(source.read(p), f"<book {p}>", 0) for p in source.namelist()}
    write("logitbook", files)
