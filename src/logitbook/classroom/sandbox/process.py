"""A sandbox from the outside: a Deno process that may read Python's files and do nothing else."""

import contextlib
import functools
import json
import os
import queue
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

import deno
import psutil

from logitbook import datasets
from logitbook.checker.observing import Json
from logitbook.core import PACKAGE
from logitbook.runtime import bundles
from logitbook.runtime.imports import fitting_modules, with_their_imports

HERE = Path(__file__).parent
# The labs are imported by name, and a chapter's hidden cells import `authoring`.
INSIDE = [HERE / "answers.py", *PACKAGE.glob("labs/*.py"), PACKAGE / "authoring/__init__.py"]
MAX_MEMORY, MAX_REPLY, MAX_LINES, MAX_STEP = 1_500_000_000, 5_000_000, 100_000, 500
V8_LIMITS = "--wasm-max-mem-pages=8192,--max-old-space-size=512"  # 512 MB each
NO_OPTIMISER = "--liftoff-only"  # it would cost more than a short run can win back
POLL, MAX_IDLE = 0.05, 120  # seconds
CRASHED = "It crashed Python, or gave too large a result."
START_UPS_ALLOWED = 5  # a step gets at least this many times Python's start-up time


class Stopped(Exception):
    """The code inside broke a limit, in the step `at`."""

    at: list[int | str] | None = None


class Stalled(Exception):
    """Nothing is happening, and that may be the computer's fault."""


@functools.cache
def command() -> list[str]:
    """Downloads and compiles what is missing, the first time."""
    readable = [
        str(bundles.python()),
        str(bundles.compiled_package(sorted({*with_their_imports(INSIDE), *fitting_modules()}))),
        str(datasets.FOLDER),
    ]
    allowed = ",".join(path.replace(",", ",,") for path in readable)
    flags = ["--no-prompt", "--no-config", "--no-npm", "--no-remote", "--no-code-cache"]
    flags += [f"--allow-read={allowed}", f"--v8-flags={V8_LIMITS},{NO_OPTIMISER}"]
    return [deno.find_deno_bin(), "run", *flags, str(HERE / "sandbox.js"), *readable]


class Sandbox:
    """Time is the processor's, so a busy computer uses up none of it."""

    def __init__(self, seconds: float, cancelled: threading.Event) -> None:
        self.cancelled = cancelled
        self.spent = 0.0
        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        environment = dict.fromkeys(["DENO_DIR", "HOME", "TMPDIR", "TEMP"], self.home.name)
        environment |= {"DENO_NO_UPDATE_CHECK": "1", "SYSTEMROOT": os.getenv("SYSTEMROOT", "")}
        self.process = psutil.Popen(
            command(),
            cwd=self.home.name,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that Ctrl+C cannot look like a submission's crash
        )
        self.lines: queue.Queue[bytes] = queue.Queue(2)
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        try:
            self._next_message(deadline=MAX_IDLE)
            self.seconds = max(seconds, START_UPS_ALLOWED * self._used())
        except BaseException as problem:
            self.close()
            if isinstance(problem, Stopped):
                raise Stalled(f"the sandbox did not start ({problem})") from None
            raise

    def _read(self) -> None:
        while (line := self.process.stdout.readline(MAX_REPLY)).endswith(b"\n"):
            self.lines.put(line)
        self.lines.put(b"")

    def _used(self) -> float:
        try:
            self.spent = max(self.spent, sum(self.process.cpu_times()[:2]))
        except psutil.Error:
            raise Stopped(CRASHED) from None
        return self.spent

    def _next_message(self, deadline: float) -> Json:
        idle, used = 0.0, 0.0
        try:
            while not self.cancelled.is_set() and idle < MAX_IDLE:
                before, used = used, self._used()
                idle += POLL if used - before < POLL / 50 else 0
                if used > deadline:
                    raise Stopped("It ran out of time. Is there a loop that never ends?")
                if self.process.memory_info().rss > MAX_MEMORY:
                    raise Stopped("It used too much memory.")
                with contextlib.suppress(queue.Empty):
                    return dict(json.loads(self.lines.get(timeout=POLL)))
        except ValueError, TypeError, RecursionError, psutil.Error:
            raise Stopped(CRASHED) from None
        raise Stalled(f"it made no progress for {MAX_IDLE} seconds")

    def _send(self, request: Json) -> None:
        with contextlib.suppress(OSError, ValueError):  # a dead process shows in its reply
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()

    def ask(self, request: Json, allowance: float) -> Iterator[Json]:
        """Each message of the reply. A step gets `self.seconds`, and all of them `allowance`."""
        # In a thread, since code that never reads its input would leave the write waiting.
        threading.Thread(target=self._send, args=[request], daemon=True).start()
        at, begun = None, set()
        try:
            end, deadline = self._used() + allowance, self.spent + self.seconds
            for _ in range(MAX_LINES):
                message = self._next_message(min(deadline, end))
                match message:
                    case {"done": _}:
                        return
                    case {"at": [int(place) | str(place), int(part) | str(part)]}:
                        at = [place, part] if len(f"{place}{part}") < MAX_STEP else None
                        # Coming back to a step, as a loop of checks does, buys no more time.
                        if str(at) not in begun:
                            begun.add(str(at))
                            deadline = self.spent + self.seconds
                    case _:
                        yield message
            raise Stopped("It wrote too much.")
        except Stopped as stopped:
            stopped.at = at
            raise

    def close(self) -> None:
        with contextlib.suppress(psutil.Error):
            self.process.kill()
        self.process.wait()
        while self.reader.is_alive():
            with contextlib.suppress(queue.Empty):
                self.lines.get(timeout=0.001)
        for pipe in [self.process.stdin, self.process.stdout]:
            with contextlib.suppress(OSError):
                pipe.close()
        self.home.cleanup()
