"""Fetches what the site is made from, pinned by hash, into the user's cache folder."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import deno
import platformdirs
from filelock import FileLock

PINS = Path(__file__).parent / "pins"
WASM_PYTHON = [
    "--python-version=3.14",
    "--implementation=cp",
    "--platform=pyemscripten_2026_0_wasm32",
]
TIME_LIMIT = 900  # seconds, for one download or one compilation


class BuildError(OSError):
    """The site cannot be built, for a reason that its message gives."""


def cache_folder() -> Path:
    return Path(os.environ.get("LOGITBOOK_CACHE") or platformdirs.user_cache_dir("logitbook"))


def fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder `name`. `make` fills it once; a failure leaves no half-made folder."""
    folder = cache_folder() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                draft = folder.with_name(f"{name}.draft")
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                make(draft)
                draft.rename(folder)
    return folder


def run(command: list[str | Path], folder: Path, failure: str) -> None:
    environment = {
        "DENO_TLS_CA_STORE": "system,mozilla",
        **os.environ,
        "DENO_DIR": str(cache_folder() / "deno"),
        "DENO_NO_UPDATE_CHECK": "1",
        "NO_COLOR": "1",
    }
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=TIME_LIMIT
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{failure} It took more than {TIME_LIMIT} seconds.") from None
    if done.returncode:
        said = done.stderr.decode("utf-8", "replace").strip()
        if any(
            word in said.lower() for word in ["do not match the hashes", "checksum", "integrity"]
        ):
            failure = "A download does not match its pinned hash, so it was not used."
        raise BuildError(f"{failure}\n{said[-600:]}")


def _download(folder: Path) -> None:
    print(
        "Downloading Python for the browser, its libraries, MathJax and the editor (once)…",
        flush=True,
    )
    shutil.copytree(PINS, folder, dirs_exist_ok=True)
    failure = "Could not download {}. The first build needs a network connection."
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    run([*pip, *WASM_PYTHON, "-r", "wheels.txt"], folder, failure.format("the browser's wheels"))
    install = ["install", "--frozen", "--node-modules-linker=hoisted", "--node-modules-dir=manual"]
    run([deno.find_deno_bin(), *install], folder, failure.format("the npm packages"))


def downloads() -> Path:
    """A folder with node_modules and the wheels."""
    return cached(f"downloads-{fingerprint(PINS.iterdir())}", _download)
