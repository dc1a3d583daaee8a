"""Fills marks into a gradebook that Canvas or Moodle exported. It never guesses whose they are."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from logitbook.classroom.files import read_rows, replace
from logitbook.classroom.grades_format import COLUMNS, GRADED

# name_[LATE_]user_attachment_file, and Full Name_participant_assignsubmission_file…
CANVAS_FILE = re.compile(r"(?:^|/)(?!(?:LATE_)?anon_)\w*?_(?:LATE_)?(?P<id>\d+)_\d+_[^/]*$")
MOODLE_FILE = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_")
PARTICIPANT = re.compile(r"[^\d,]+?(\d+)")  # "Participant 12", in any language
Row = list[str]


def _comparable(text: str) -> str:
    return re.sub(r"\W|_", "", unicodedata.normalize("NFKC", text).casefold())


def _number(text: str) -> float | None:
    is_number = re.fullmatch(r"\d+([.,]\d+)?", text.strip())
    return float(text.replace(",", ".")) if is_number else None


@dataclass(frozen=True)
class Layout:
    """`keys(row)` gives what a student's file may be known by: the `group` of `pattern`."""

    pattern: re.Pattern[str]
    group: str
    keys: Callable[[Row], set[str]]
    maximum: Callable[[int], str]  # the most marks that a column takes, where the file says
    usual_column: str = ""


def _layout(header: Row, body: list[Row]) -> Layout:
    names = [_comparable(name) for name in header]
    if "id" in names and {"student", "lastname"} & set(names):
        at = names.index("id")
        points = [row for row in body if "pointspossible" in map(_comparable, row)]
        return Layout(
            CANVAS_FILE,
            "id",
            lambda row: set(re.findall(r"^\s*(\d+)(?:[.,]0+)?\s*$", row[at])),
            lambda column: points[0][column] if points else "",
        )
    if "identifier" in names or all(PARTICIPANT.fullmatch(row[0].strip()) for row in body):
        at = names.index("identifier") if "identifier" in names else 0
        return Layout(
            MOODLE_FILE,
            "id",
            lambda row: set(re.findall(r"\d+", row[at])[-1:]),
            lambda _: body[0][names.index("maximumgrade")] if "maximumgrade" in names else "",
            "Grade",
        )
    # Moodle's grade export starts with the two names, which a site may show in either order.
    return Layout(
        MOODLE_FILE,
        "name",
        lambda row: {_comparable(row[0] + row[1]), _comparable(row[1] + row[0])} - {""},
        lambda _: "",
    )


def _column(header: Row, wanted: str) -> int:
    def bare(name: str) -> str:  # Canvas adds "(123)", and Moodle "Assignment: " and "(Real)"
        return re.sub(r"\([^()]*\)\s*$", "", unicodedata.normalize("NFKC", name))

    titles = [bare(name) for name in header]
    for names in [header, titles, [title.partition(":")[2] for title in titles]]:
        found = [i for i, name in enumerate(names) if _comparable(name) == _comparable(wanted)]
        if wanted and len(found) == 1:
            return found[0]
        if len(found) > 1:
            break
    raise ValueError(f"--column must name exactly one of: {'; '.join(header)}.")


def _table(file: Path, rows: list[Row]) -> tuple[Row, list[Row]]:
    filled = [row for row in rows if "".join(row).strip()]
    if len(filled) < 2 or sum(map(bool, filled[0])) < 3:
        raise ValueError(
            f"{file} must start with one row of column names, as it was exported, with no title "
            "above them, and have rows below."
        )
    header, *body = filled
    for row in body:
        if len(row) != len(header):
            raise ValueError(
                f"In {file}, the row that starts {row[0]!r} has {len(row)} cells, "
                f"but there are {len(header)} column names."
            )
    return header, body


def _read_marks(file: Path) -> list[dict[str, str]]:
    header, body = _table(file, read_rows(file)[0])
    names = [_comparable(name) for name in header]
    if not set(COLUMNS) <= set(names):
        raise ValueError(f"{file} is not from `logitbook grade`: it needs {', '.join(COLUMNS)}.")
    marks = [{name: row[names.index(name)].strip() for name in COLUMNS} for row in body]
    for each in marks:
        each["status"] = each["status"].lower()
        if each["status"] == GRADED and None in map(_number, [each["total"], each["possible"]]):
            raise ValueError(
                f"In {file}, the total or the possible of {each['file']} is no number."
            )
    return marks


def _mark(entry: dict[str, str], maximum: str, out_of: float | None) -> str:
    total, possible = (float(_number(entry[name]) or 0) for name in ["total", "possible"])
    if out_of is None and _number(maximum) not in (None, 0, possible):
        raise ValueError(
            f"The marks are out of {possible:g}, but that column is out of {_number(maximum):g}. "
            f"Add --out-of {_number(maximum):g} to scale them, or --out-of {possible:g} not to."
        )
    value = f"{round(total * out_of / possible, 2) if out_of and possible else total:g}"
    return value.replace(".", ",") if "," in maximum else value


def fill(grades: Path, export: Path, column: str, out: Path, out_of: float | None) -> list[str]:
    """Write the new gradebook, and return what the teacher should know."""
    if out.exists():
        raise ValueError(f"{out} is there already. Name a new file.")
    if out_of is not None and not 0 < out_of < math.inf:
        raise ValueError(f"--out-of must be a positive number, not {out_of:g}.")
    marks, (rows, dialect) = _read_marks(grades), read_rows(export)
    scales = sorted({_number(m["possible"]) or 0 for m in marks if m["status"] == GRADED})
    if out_of is None and len(scales) > 1:
        raise ValueError(
            f"Some marks in {grades} are out of {scales[0]:g} and some out of {scales[-1]:g}. "
            "Add --out-of, with the column's maximum, to put them on one scale."
        )
    header, body = _table(export, rows)
    layout = _layout(header, body)
    target = _column(header, column or layout.usual_column)
    students = defaultdict(list)
    for index, row in enumerate(body):
        for key in layout.keys(row):
            students[key].append(index)

    notes, entries, disputed = [], defaultdict(list), set()
    for entry in marks:
        found = layout.pattern.search(entry["file"])
        matches = students.get(_comparable(found[layout.group]), []) if found else []
        if len(matches) == 1:
            entries[matches[0]].append(entry)
        elif matches:
            disputed.update(matches)
            notes.append(f"Duplicate: {entry['file']} fits {len(matches)} students.")
        else:
            notes.append(f"Unmatched: {entry['file']} fits no student.")
    if not entries and not disputed:
        raise ValueError(
            f"No file in {grades} fits a student in {export}. The files must keep the names that "
            "Canvas or Moodle gave them, and the gradebook must be from the same course."
        )

    filled = 0
    for index, row in enumerate(body):
        who, old = " ".join(row[:2]).strip(), row[target].strip()
        with_total = [entry for entry in entries[index] if entry["total"]]
        if len(with_total) > 1:
            notes.append(f"Duplicate: {who} has {', '.join(each['file'] for each in with_total)}.")
        elif not with_total or with_total[0]["status"] != GRADED:
            notes += [f"No mark: {each['file']} ({each['status']})." for each in entries[index]]
            if not entries[index] and index not in disputed and layout.keys(row):
                notes.append(f"No submission: {who}.")
        elif old.upper() in ("EX", "N/A"):
            notes.append(f"Excused: {who} keeps {old}.")
        else:
            row[target] = _mark(with_total[0], layout.maximum(target), out_of)
            filled += 1
            if old not in ("", "-") and _number(old) != _number(row[target]):
                notes.append(f"Changed: {who}, from {old} to {row[target]}.")
            others = [each for each in entries[index] if not each["total"]]
            notes += [f"Also handed in: {each['file']} ({each['status']})." for each in others]
    replace(out, dialect.write(rows))
    return [*sorted(notes), f"Filled {filled} marks into “{header[target]}” in {out}."]
