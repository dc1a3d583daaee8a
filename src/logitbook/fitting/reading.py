"""From a CSV, TSV or Excel file to a table of cells."""

import csv
import itertools
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pandas as pd
import python_calamine as calamine

from logitbook.fitting.charsets import encoding_of
from logitbook.fitting.limits import require_shape, require_within
from logitbook.fitting.spelling import (
    GAPS,
    IN_DOUBT,
    decimal_marks,
    is_word,
    listed,
    split_unit,
    tidy,
)
from logitbook.fitting.table import Rows, Table, find_header, make_table

SAMPLE_ROWS = 300
# Told of these, pandas keeps such columns as numbers, which is far quicker. "-" may be a category.
COMMON_GAPS = [".", "NaN", *(case(gap) for gap in GAPS - {"-"} for case in (str.lower, str.upper))]
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: str | PathLike[str],
    wanted: Sequence[str] = (),
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    """The file's table. The `wanted` column names help to find its sheet and its header."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but it is {decimal!r}.")
    file = Path(path).expanduser()
    require_within("bytes", file.stat().st_size)
    if is_workbook(file):
        return _read_workbook(file, wanted, sheet, decimal)
    encoding = encoding or _encoding(file)
    try:
        return _read_text(file, wanted, decimal, encoding)
    except (UnicodeError, LookupError, csv.Error) as problem:
        raise ValueError(
            f"{file.name} could not be read as a table of {encoding} text ({problem}). "
            "Give its encoding, or save it as CSV UTF-8 or xlsx."
        ) from None


def is_workbook(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) in WORKBOOK_STARTS


def _encoding(file: Path) -> str:
    with file.open("rb") as stream:
        found = encoding_of(stream)
    if found is None:
        raise ValueError(f"{file.name} is not a CSV, TSV or xlsx file. Save it as one of those.")
    return found


def _read_text(file: Path, wanted: Sequence[str], decimal: str | None, encoding: str) -> Table:
    with file.open(encoding=encoding) as stream:
        lines = list(itertools.islice(stream, SAMPLE_ROWS))
        if not "".join(lines).strip():
            raise ValueError(f"{file.name} is empty.")
        separator = max("\t;,| ", key=lambda separator: _regularity(lines, separator))
        rows = _split(lines, separator)
        width = max(map(len, rows))
        length = len(lines) - 1
        require_shape(length, width)
        while block := stream.read(1 << 20):
            length += block.count("\n")
            require_shape(length, width)
        plain_line_ends = stream.newlines in ("\n", "\r\n")

    top = find_header(rows, wanted)
    header, sample = rows[top], rows[top + 1 :]
    if _has_row_names(header, sample):
        header = ["", *header]
    decimal = decimal or _decimal_mark(sample)
    try:
        with (
            file.open(encoding=encoding) as stream,
            warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning),
        ):
            cells = pd.read_csv(
                # pandas is quicker with a path, but then miscounts rows that end in a bare \r.
                file.resolve() if plain_line_ends else stream,
                encoding=encoding,
                compression=None,
                sep=separator,
                skiprows=top + 1,
                names=range(width + 1),  # one spare, to catch a row that is too long
                dtype=None if decimal else dict.fromkeys(_columns_in_doubt(sample), object),
                decimal=decimal or ("," if separator == ";" else "."),
                keep_default_na=False,
                na_values=COMMON_GAPS,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except pd.errors.ParserError as problem:
        # pandas counts lines from 1, but rows from 0.
        detail = re.sub(r"row (\d+)", lambda row: f"row {int(row[1]) + 1}", str(problem))
        raise ValueError(
            f"{file.name} has a quotation mark or a separator out of place: "
            f"{detail.split('error: ')[-1].strip()}. Correct that row."
        ) from None
    cells.index += top + 2
    table = make_table(header, cells)
    beyond = table.cells.iloc[:, len(header) : len(table.names)].notna().any(axis="columns")
    if beyond.any():
        raise ValueError(
            f"Row {beyond.idxmax():,} has more cells than the {len(header)} column names in row "
            f"{top + 1}. Name every column, and put quotation marks around any value that holds "
            f"the separator {separator!r}."
        )
    if length > top + len(cells) + sum(cell.count("\n") for row in rows[: top + 1] for cell in row):
        table.notes.append(
            "Some cells run over several lines. If none should, a stray quotation mark has "
            "swallowed rows."
        )
    table.decimal, table.point_is_likely = decimal, separator != ";"
    return table


def _split(lines: list[str], separator: str) -> Rows:
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _regularity(lines: list[str], separator: str) -> float:
    """How well this separator cuts the lines: into equal rows, of cells with no other inside."""
    rows = [row for row in _split(lines, separator) if len(row) > 1]
    if not rows:
        return 0
    equal_rows = max(Counter(map(len, rows)).values())
    cells = rows[len(rows) // 2]
    uncut = sum(bool(re.search("[\t;,]", cell)) and is_word(cell) for cell in cells) / len(cells)
    return equal_rows * (1 - uncut / 5) * (0.3 if separator == " " else 1)


def _has_row_names(header: list[str], sample: Rows) -> bool:
    """R's write.table numbers the rows, and leaves that column out of the header."""
    return all(
        len(row) == len(header) + 1 and row[0] == str(number) and row[-1]
        for number, row in enumerate(sample, start=1)
    )


def _decimal_mark(sample: Rows) -> str | None:
    """The decimal mark, if every column of numbers that shows one shows the same."""
    marks = set()
    for column in itertools.zip_longest(*sample, fillvalue=""):
        texts = (cell for cell in dict.fromkeys(column) if isinstance(cell, str))
        marked = (text for text in texts if "." in text or "," in text)
        digits = [split_unit(text)[0] for text in itertools.islice(marked, 20)]
        if sum(map(bool, digits)) > len(digits) / 2:
            marks.update(decimal_marks(digits))
    return marks.pop() if len(marks) == 1 else None


def _columns_in_doubt(sample: Rows) -> set[int]:
    return {i for row in sample for i, cell in enumerate(row) if IN_DOUBT.fullmatch(cell.strip())}


def _open_workbook(file: Path) -> calamine.CalamineWorkbook:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            parts = archive.infolist()
            require_within("bytes when unzipped", sum(part.file_size for part in parts))
            # A sheet is read as a full rectangle, so one far-off cell could take all the memory.
            for part in parts:
                with archive.open(part) as stream:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', stream.read(4096))
                if corner:
                    letters = enumerate(reversed(corner[1]))
                    columns = sum((letter - ord("@")) * 26**i for i, letter in letters)
                    subject = f"A sheet that reaches cell {(corner[1] + corner[2]).decode()}"
                    require_within("cells", int(corner[2]) * columns, subject)
    with file.open("rb") as stream:
        return calamine.CalamineWorkbook.from_filelike(stream)


def sheets(file: Path, only: str | None = None) -> dict[str, Rows]:
    """The rows of the named sheet, or of every visible sheet that has any."""
    try:
        book = _open_workbook(file)
        if only is None:
            visible = calamine.SheetVisibleEnum.Visible
            names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        else:
            names = [name for name in book.sheet_names if name.casefold() == only.casefold()]
            if not names:
                raise ValueError(
                    f"There is no sheet {listed([only])}, only {listed(book.sheet_names)}."
                )
        found = {}
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            require_shape(sheet.height, sheet.width, f"Sheet {listed([name])}")
            if sheet.height:
                found[name] = sheet.to_python(skip_empty_area=False)
    except (calamine.CalamineError, zipfile.BadZipFile, RuntimeError) as problem:
        raise ValueError(
            f"{file.name} could not be opened as a workbook ({tidy(problem)}). "
            "Save it again as xlsx or CSV, without a password."
        ) from None
    if not found:
        raise ValueError(f"{file.name} is empty." if only is None else f"Sheet '{only}' is empty.")
    return found


def _read_workbook(
    file: Path, wanted: Sequence[str], sheet: str | None, decimal: str | None
) -> Table:
    found = sheets(file, sheet)
    tops = {name: find_header(rows[:SAMPLE_ROWS], wanted) for name, rows in found.items()}

    def promise(name: str) -> tuple[int, bool]:
        rows, top = found[name], tops[name]
        header = Table([tidy(cell) for cell in rows[top]], pd.DataFrame())
        # A sheet of notes may name a column too, but it has no numbers or repeats below that.
        below = [tidy(cell) for row in rows[top + 1 : SAMPLE_ROWS] for cell in row if cell != ""]
        is_table = len(rows[top]) > 1 and len(set(below)) < len(below)
        return sum(bool(header.matches(column)) for column in wanted), is_table

    promises = {name: promise(name) for name in found}
    best = [name for name in found if promises[name] == max(promises.values())]
    if len(best) > 1:
        raise ValueError(
            f"The table could be on any of the sheets {listed(best)}. "
            f"Choose one, as in sheet={best[0]!r}."
        )
    rows, top = found[best[0]], tops[best[0]]
    cells = pd.DataFrame(rows[top + 1 :], columns=range(len(rows[top])), dtype=object)
    cells = cells.mask(cells == "").infer_objects()
    cells.index += top + 2
    table = make_table(rows[top], cells)
    table.decimal = decimal or _decimal_mark(rows[top + 1 : SAMPLE_ROWS])
    if len(found) > 1:
        table.notes.insert(0, f"The table is from sheet {listed(best)}.")
    return table
