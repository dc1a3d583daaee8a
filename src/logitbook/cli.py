"""The `logitbook` command."""

import argparse
import io
import shutil
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from logitbook.classroom import command as classroom
from logitbook.fitting import command as fitting


def serve(arguments: argparse.Namespace) -> None:
    from logitbook.site.build import build
    from logitbook.site.server import Server

    with Server(arguments.port) as server:  # first, so that a busy port does not wait on a build
        site = build()
        print(f"The book is at {server.address} (Ctrl+C stops it).", flush=True)
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve(site)


def build(arguments: argparse.Namespace) -> None:
    from logitbook.site.build import build, publish

    publish(build(), arguments.folder)
    print(f"The site is in {arguments.folder}. Any static web server can serve it.")


def lab(arguments: argparse.Namespace) -> None:
    from logitbook.authoring import notebooks

    folder: Path = arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    for path in notebooks.paths():
        copy = folder / path.name
        if not copy.exists():
            shutil.copyfile(path, copy)
        elif copy.read_bytes() != path.read_bytes():
            print(f"Kept your {copy}. Move it away to get the book's own.")
    print(f"The notebooks are in {folder}.", flush=True)
    if arguments.no_open:
        return
    options = ["--no-browser"] if arguments.no_browser else []
    command = [sys.executable, "-m", "jupyterlab", "intro.ipynb", *options]
    if status := subprocess.call(command, cwd=folder):
        raise OSError(f"JupyterLab stopped with status {status}; its own message is above.")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="logitbook", description="Logistic Regression, Step by Step")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="build the website and open it on this computer")
    serving.add_argument("--port", type=int, default=8000, help="default: 8000")
    serving.set_defaults(run=serve)

    building = commands.add_parser("build", help="write the website into a folder")
    building.add_argument("folder", type=Path, metavar="DIR")
    building.set_defaults(run=build)

    copying = commands.add_parser("lab", help="copy the notebooks out and open them in JupyterLab")
    copying.add_argument(
        "folder", type=Path, metavar="DIR", nargs="?", default=Path("logitbook-notebooks")
    )
    copying.add_argument("--no-open", action="store_true", help="copy, and do not start JupyterLab")
    copying.set_defaults(run=lab)

    for command in [serving, copying]:
        command.add_argument("--no-browser", action="store_true", help="print the address only")

    fitting.add_commands(commands)
    classroom.add_commands(commands)
    return top


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # any name can be printed anywhere
    arguments = parser().parse_args(words)
    try:
        arguments.run(arguments)
    except (ValueError, OSError) as problem:
        print(f"logitbook: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
