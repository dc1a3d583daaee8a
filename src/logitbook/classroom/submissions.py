"""Finds the submissions in a folder or a zip, and reads their code. Nothing is unpacked or run."""

import contextlib
import io
import json
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from logitbook import exercises
from logitbook.classroom import editions
from logitbook.classroom.assignment import Assignment
from logitbook.classroom.work import Cell, Work
from logitbook.exercises import Exercise
from logitbook.fitting.charsets import encoding_of

MAX_FILES, MAX_BYTES, MAX_CODE, MAX_UNZIPPED = 10_000, 50_000_000, 1_000_000, 20_000_000_000
CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}


class Ungradable(Exception):
    """Its message is the submission's status."""


@dataclass(frozen=True)
class Submission:
    name: str
    open: Callable[[], IO[bytes]]


def _open_plain_file(file: Path) -> IO[bytes]:
    if file.is_symlink() or not file.is_file():
        raise Ungradable("unreadable: it is a link, not a file")
    return file.open("rb")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # The other methods inflate without limit before they return their first byte.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Ungradable("unreadable: it is zipped in an unusual way, so unzip the download first")
    return archive.open(member)


def _open_zip(file: Path) -> zipfile.ZipFile:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNZIPPED:
            raise ValueError(f"{file} holds more than {MAX_UNZIPPED // 10**9} GB.")
        # Many programs write names in their own encoding, without saying which.
        names = "\n".join(each.filename for each in members if not each.flag_bits & 0x800)
        encoding = encoding_of(io.BytesIO(names.encode("cp437", "replace")))
        return zipfile.ZipFile(file, metadata_encoding=encoding)
    except (zipfile.BadZipFile, UnicodeError) as problem:
        raise ValueError(f"{file} is not a folder, a notebook or a sound zip: {problem}") from None


def _in_folder(folder: Path, files: Iterator[Path]) -> Iterator[Submission]:
    for file in files:
        if not file.is_dir():
            name = os.fsencode(file.relative_to(folder).as_posix()).decode(errors="replace")
            yield Submission(name, partial(_open_plain_file, file))


@contextlib.contextmanager
def find(place: Path, is_ours: Callable[[Path], bool]) -> Iterator[list[Submission]]:
    """Every file in `place` but hidden ones, and those that the grader itself writes."""
    with contextlib.ExitStack() as stack:
        if place.is_dir():
            every = _in_folder(place, (file for file in place.rglob("*") if not is_ours(file)))
        elif not place.exists():
            raise ValueError(f"There is no folder or zip called {place}.")
        elif place.suffix.lower() == ".ipynb":
            every = _in_folder(place.parent, iter([place]))
        else:
            archive = stack.enter_context(_open_zip(place))
            members = (member for member in archive.infolist() if not member.is_dir())
            every = (Submission(m.filename, partial(_open_member, archive, m)) for m in members)
        found = []
        for each in every:
            parts = PurePosixPath(each.name).parts
            if not any(part in CLUTTER or re.match(r"\.[^.]", part) for part in parts):
                found.append(each)
            if len(found) > MAX_FILES:
                raise ValueError(f"{place} holds more than {MAX_FILES:,} files.")
        if not found:
            raise ValueError(f"{place} holds no files.")
        yield sorted(found, key=lambda each: each.name)


def _notebook(submission: Submission) -> Any:
    try:
        with submission.open() as stream:
            content = stream.read(MAX_BYTES + 1)
    except Ungradable:
        raise
    except Exception as problem:  # a damaged zip can raise almost anything
        raise Ungradable(f"unreadable: {problem}") from None
    if len(content) > MAX_BYTES:
        raise Ungradable(f"unreadable: it is larger than {MAX_BYTES // 10**6} MB")
    if not content.strip():
        raise Ungradable("unreadable: the file is empty")
    if content.startswith(b"PK\x03\x04"):
        raise Ungradable("unreadable: it is a zip or an Office file, not a notebook")
    try:
        return json.loads(content)
    except ValueError, RecursionError:
        damaged = submission.name.lower().endswith(".ipynb")
        why = "the notebook is damaged or cut short" if damaged else "it is not a notebook"
        raise Ungradable(f"unreadable: {why}") from None


def _share_defined(wanted: Sequence[Exercise], defined: set[str]) -> float:
    return sum(exercise.name in defined for exercise in wanted) / max(len(wanted), 1)


def read(submission: Submission, assignment: Assignment) -> Work:
    """What it holds, if it is a notebook of the assignment."""
    notebook = _notebook(submission)
    try:
        cells = [Cell.of(stored) for stored in notebook["cells"]]
        stamp = notebook.get("metadata", {}).get("logitbook", {})
        held, is_later = editions.held(assignment, stamp), editions.is_later(stamp)
    except KeyError, TypeError, AttributeError, RecursionError:
        raise Ungradable("unreadable: it is not a Jupyter notebook of version 4") from None
    work = Work(cells, held, assignment.notebook)
    if sum(len(cell.source) for cell in work.code) > MAX_CODE:
        raise Ungradable(f"unreadable: it has more than {MAX_CODE:,} characters of code")
    if stamp.get("private") and not assignment.private:
        raise Ungradable("wrong notebook: it is a private handout, so grade it with --private")
    if is_later:
        raise Ungradable("wrong notebook: it is from a later edition, so update logitbook")
    defined = set().union(*(cell.about for cell in work.code))
    shares = {n: _share_defined(exercises.of_chapter(n), defined) for n in exercises.chapters()}
    likeliest = max(shares, key=shares.__getitem__)
    ours = _share_defined(held, defined)
    if likeliest != assignment.chapter and ours < min(shares[likeliest], 0.5):
        raise Ungradable(f"wrong notebook: it is of chapter {likeliest}")
    if not ours:
        raise Ungradable("wrong notebook: none of these exercises is in it")
    return work
