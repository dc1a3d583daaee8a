"""Builds the site in the cache, and publishes it into a folder of the user's."""

import contextlib
import hashlib
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from sphinx.util.console import strip_escape_sequences

from logitbook.authoring import notebooks
from logitbook.runtime import bundles
from logitbook.runtime.downloads import BuildError, cache_folder

MANIFEST = ".logitbook-site.json"
MANIFEST_FORMAT = 1


def require_jupyter_book_1() -> None:
    version = importlib.metadata.version("jupyter-book")
    if not version.startswith("1."):
        raise BuildError(
            f"Jupyter Book {version} is installed, and it cannot build from _config.yml. "
            'Run: pip install "jupyter-book==1.0.4.post1"'
        )


def _causes(log: list[str]) -> str:
    """Sphinx's warnings, and the message of what our extension raised, without its traceback."""
    warnings = [line for line in log if re.search(r"(WARNING|ERROR):", line)]
    raised = re.findall(r"threw an exception \(exception: (.*?)\)\n", "".join(log), re.DOTALL)
    return "".join([*warnings, *raised[:1]] or log[-60:])


def build(source: Path = notebooks.ROOT) -> Path:
    """Bring the cached site up to date, with warnings as errors, and return its folder."""
    require_jupyter_book_1()
    bundles.python()  # here, so that a failed download is not buried in Sphinx's output
    output = cache_folder() / f"site-{hashlib.sha256(os.fsencode(source)).hexdigest()[:12]}"
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    command += [str(source), "-W", "--keep-going", "--path-output", str(output)]
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "NO_COLOR": "1"}
    print("Building the book…", flush=True)
    log = []
    with (
        FileLock(f"{output}.lock"),
        subprocess.Popen(
            command,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as builder,
    ):
        for line in builder.stdout or []:
            log.append(strip_escape_sequences(line))
            if progress := re.search(r"reading sources\.\.\. (\[.*?\] \S+)", log[-1]):
                print(f"  {progress[1]}", flush=True)
        if builder.wait():
            shutil.rmtree(output, ignore_errors=True)  # or the next build would skip the fault
            raise BuildError(f"The book did not build.\n{_causes(log)}")
    return output / "_build/html"


def publish(site: Path, target: Path) -> None:
    """Copy `site` into `target`, replacing or deleting only files that an earlier call wrote."""
    manifest = target / MANIFEST
    ours = set(json.loads(manifest.read_bytes())["files"]) if manifest.exists() else set()
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    if taken := sorted(name for name in files - ours if (target / name).exists()):
        raise BuildError(
            f"{target / taken[0]} is there already, and logitbook did not write it. "
            "Move it, or choose another folder."
        )

    def record(names: set[str]) -> None:
        content = {"format": MANIFEST_FORMAT, "files": sorted(names)}
        manifest.write_text(json.dumps(content, indent=0), encoding="utf-8")

    target.mkdir(parents=True, exist_ok=True)
    record(ours | files)  # first, so that an interrupted copy can be repeated
    shutil.copytree(site, target, dirs_exist_ok=True)
    for name in ours - files:
        if (target / name).resolve().is_relative_to(target.resolve()):
            (target / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # unless there is more in it
                (target / name).parent.rmdir()
    record(files)
