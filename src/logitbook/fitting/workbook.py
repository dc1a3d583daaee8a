"""From an Excel workbook to a table of cells."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import python_calamine as calamine

from logitbook.fitting.limits import require_shape, require_within
from logitbook.fitting.options import Options
from logitbook.fitting.spelling import tidy
from logitbook.fitting.table import TOP_ROWS, Cells, Rows, Table, find_header, make_table, matches
from logitbook.fitting.wording import Answer, Doubt, listed

FILLED_CELL = re.compile(rb"""c\s(?:[^<>]*?\s)?r=["']([A-Z]+)(\d+)["'][^<>]*+(?<!/)>(?!\s*</)""")
SMALL_SHEET = 1_000_000  # cells, empty ones included


def _refuse_far_cells(archive: zipfile.ZipFile, name: str) -> None:
    """calamine makes a full rectangle of a sheet, so one far-off cell could take all the memory."""
    book, links = (
        ElementTree.fromstring(archive.read(f"xl/{part}"))
        for part in ["workbook.xml", "_rels/workbook.xml.rels"]
    )
    sheet = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == name)
    link = next(each for each in links if each.get("Id") in sheet.attrib.values())
    letters, last_row, filled = {b"A"}, 1, 0
    with archive.open("xl/" + link.attrib["Target"].removeprefix("/xl/")) as stream:
        rest = b""
        while block := stream.read(1 << 22):
            whole, _, rest = (rest + block).rpartition(b"row>")
            if found := FILLED_CELL.findall(whole):
                letters |= {column for column, _ in found}
                last_row, filled = max(last_row, int(found[-1][1])), filled + len(found)
    last = max(letters, key=lambda column: (len(column), column))
    width = sum((letter - ord("@")) * 26**i for i, letter in enumerate(reversed(last)))
    if last_row * width > max(SMALL_SHEET, 20 * filled):
        raise ValueError(
            f"Sheet {listed([name])} has only {filled:,} filled cells, but they reach as far as "
            f"{last.decode()}{last_row}. Delete what lies far from the table, or copy the table "
            "to a new workbook."
        )
    require_shape(last_row, width, f"Sheet {listed([name])}")


def _rows(file: Path, book: calamine.CalamineWorkbook, name: str) -> Rows:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            _refuse_far_cells(archive, name)
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    require_shape(sheet.height, sheet.width, f"Sheet {listed([name])}")
    rows: Rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = rows[top][left : left + 1] * len(row[left : right + 1])
    return rows


def _sheets(file: Path, only: str | None) -> tuple[dict[str, Rows], list[str]]:
    """The rows of the named sheet, or of every visible one that has any; and all the names."""
    try:
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                require_within("bytes when unzipped", sum(p.file_size for p in archive.infolist()))
        with file.open("rb") as stream:
            book = calamine.CalamineWorkbook.from_filelike(stream)
        visible = calamine.SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        if only is not None:
            names = [book.sheet_names[i] for i in matches(book.sheet_names, only)]
            if not names:
                raise ValueError(
                    f"There is no sheet {listed([only])}, only {listed(book.sheet_names)}."
                )
        return {name: rows for name in names if (rows := _rows(file, book, name))}, book.sheet_names
    except (calamine.CalamineError, zipfile.BadZipFile, RuntimeError, KeyError, SyntaxError) as why:
        raise ValueError(
            f"{file.name} could not be opened as a workbook ({tidy(why)}). "
            "Save it again as xlsx or CSV, without a password."
        ) from None


def read_workbook(file: Path, wanted: Sequence[str], options: Options) -> Table:
    found, names = _sheets(file, options.sheet)
    if not found:
        raise ValueError(f"{file.name} is empty{' on that sheet' * bool(options.sheet)}.")
    start = {name: rows[: TOP_ROWS + (options.header or 0)] for name, rows in found.items()}

    def promise(name: str) -> tuple[int, bool]:
        top = find_header(start[name], wanted, Options())
        header = list(map(tidy, start[name][top - 1]))
        # A sheet of notes may name a column too, but nothing repeats below that.
        below = [cell for row in start[name][top:] for cell in row if cell != ""]
        is_table = len(header) > 1 and len(set(below)) < len(below)
        return sum(bool(matches(header, column)) for column in wanted), is_table

    promises = {name: promise(name) for name in found}
    best = [name for name in found if promises[name] == max(promises.values())]
    if len(best) > 1:
        raise Doubt(
            f"The table could be on any of the sheets {listed(best)}.",
            *(Answer(f"read {listed([name])}", "sheet", name) for name in best[:8]),
        )
    rows, top = found[best[0]], find_header(start[best[0]], wanted, options)
    columns = [Cells.of([row[i] for row in rows[top:]]) for i in range(len(rows[0]))]
    header = rows[top - 1] if top else [""] * len(columns)
    table = make_table(f"{file.name}: sheet {listed(best)}", header, top, columns, options)
    table.sheets = names
    return table
