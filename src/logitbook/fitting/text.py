"""From a CSV or TSV file to a table of cells."""

import contextlib
import csv
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.limits import require_shape
from logitbook.fitting.options import Options
from logitbook.fitting.spelling import is_number, tidy
from logitbook.fitting.table import TOP_ROWS, Cells, Rows, Table, find_header, make_table, matches
from logitbook.fitting.wording import Doubt, skipping

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
FIRST_BLOCK, BLOCK = 1 << 12, 1 << 18  # characters
END = "\x03"  # follows the last line, and so ends up inside a quotation that is never closed
# A mark that is surely decimal: 1,234 may be thousands, and 1,2 a list.
DECIMAL = {
    ".": re.compile(r"(?m)^(?! ?[-+]?[1-9]\d{0,2}\.\d{3} *$).*\."),
    ",": re.compile(r"(?m)^(?! ?[-+]?[1-9]\d{0,2},(\d{3}|[1-9]\d?) *$).*,"),
}
NO_NUMBER = dict.fromkeys(["", "NA", "<NA>", "N/A"], "nan")
# The columns, and each row's number of cells: in all, and up to the last that is filled.
Block = tuple[list[Cells], Array]


def read_text(
    file: Path, encoding: str, wanted: Sequence[str], options: Options, told: Callable[[float], Any]
) -> Table:
    with file.open(encoding=encoding) as stream:
        lines = list(itertools.islice(stream, TOP_ROWS + (options.header or 0)))
        start = "".join(lines)
        if not start.strip():
            raise ValueError(f"{file.name} is empty.")
        present = [separator for separator in SEPARATORS if separator in start]
        separator = max([*present, ","], key=lambda each: _regularity(lines, each))
        rows = list(_split(lines, separator))
        top = find_header(rows, wanted, options)
        header = rows[top - 1] if top else [""] * max(map(len, rows))
        header, by_r = _as_r_wrote_it(header, lines[top - 1 :] if top else [""], rows[top:])
        length = len(lines)
        require_shape(length, len(header))
        while block := stream.read(BLOCK):
            length += block.count("\n")
            require_shape(length - top, len(header))

        words = [name for name, kind in options.kinds.items() if kind == "categories"]
        names = list(map(tidy, header))
        as_text = {i for name in [*words, *options.with_baselines] for i in matches(names, name)}
        stream.seek(0)
        reader = _split(stream, separator)
        list(itertools.islice(reader, top))
        blocks, done = [], reader.line_num
        for block_read in _blocks(stream, separator, len(header), as_text, by_r, top):
            blocks.append(block_read)
            done += len(block_read[1])
            told(done / length)
    pieces = [list(column) for column in zip(*(cells for cells, _ in blocks), strict=True)]
    lengths = np.concatenate([lengths for _, lengths in blocks])
    del blocks
    columns = [_joined(pieces.pop(0)) for _ in header]
    source = f"{file.name}: {encoding} text, separated by {SEPARATORS[separator]}"
    table = make_table(source, header, top, columns, options)
    _refuse_shifted_cells(table, separator, *lengths[table.rows - top - 1].T)
    if done < length:
        table.notes.append(
            "Some cells run over several lines. If none should, a stray quotation mark has "
            "swallowed rows."
        )
    table.point_is_likely = separator != ";"
    return table


def _as_r_wrote_it(header: list[str], lines: list[str], rows: Rows) -> tuple[list[str], bool]:
    """R quotes every word but NA, and its write.table leaves the rows' names out of the header."""
    by_r = lines[0].count('"') == 2 * len(header) and '"' in "".join(lines[1:])
    named = by_r or all(row[:1] == [str(i)] for i, row in enumerate(rows, 1))
    one_more = all(len(row) == len(header) + 1 and row[-1] for row in rows)
    return ["", *header] if named and one_more else header, by_r


def _split(lines: Iterable[str], separator: str) -> Any:
    lines = (line.strip() for line in lines) if separator == " " else lines
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _regularity(lines: list[str], separator: str) -> float:
    """How well this separator cuts the lines: into equal rows, of cells with no other inside."""
    rows = [row for row in _split(lines, separator) if len(row) > 1]
    if not rows:
        return 0.1 * (separator == ",")
    cells = rows[len(rows) // 2]
    uncut = sum(bool(re.search("[\t;,]", c)) and not is_number(c) for c in cells) / len(cells)
    broken_quotation = any(cell.count('"') % 2 for cell in cells)
    equal_rows = max(Counter(map(len, rows)).values())
    return equal_rows * (1 - uncut / 5) * (0.3 if separator == " " else 1) / (1 + broken_quotation)


def _blocks(
    stream: IO[str], separator: str, width: int, as_text: set[int], by_r: bool, done: int
) -> Iterator[Block]:
    """numpy reads a block that is laid out as the last one was, and the csv module any other."""
    edge = re.escape(separator)
    bare_na = re.compile(
        rf'NA(?<![^{edge}\n]NA)(?![^{edge}\n])(?=([^"\n]*"[^"\n]*")*[^"\n]*$)', re.M
    )
    types: list[type] = []
    text = stream.read(FIRST_BLOCK) + stream.readline()
    while text or not types:
        lines = (bare_na.sub("<NA>", text) if by_r else text).removesuffix("\n").split("\n")
        try:
            if not types or "" in lines or ' "' in text or text.count('"') % 2:
                raise ValueError
            layout = {"delimiter": separator.strip(" ") or None, "quotechar": '"', "comments": None}
            block = np.loadtxt(lines, [("", each) for each in types], ndmin=1, **layout)  # type: ignore[call-overload]
            if len(block) < len(lines):
                raise ValueError
            raw = [block[name] for name in block.dtype.names]
            lengths = np.full((len(block), 2), width)
        except ValueError:
            rows = _rows(lines, stream, separator, done)
            lengths = np.array([(len(row), width + any(row[width:])) for row in rows])
            raw = list(np.array([(row + [""] * width)[:width] for row in rows], object).T)
        cells = [_cells(each, i in as_text) for i, each in enumerate(raw)]
        types = [
            object if types[i : i + 1] == [object] else _type(each) for i, each in enumerate(cells)
        ]
        done += len(lengths)
        yield cells, lengths
        text = stream.read(BLOCK) + stream.readline()


def _rows(lines: list[str], rest: IO[str], separator: str, done: int) -> Rows:
    """The rows that start in `lines`. The last may run on into the `rest`."""
    reader, rows = _split(itertools.chain((f"{x}\n" for x in lines), rest, [END]), separator), []
    try:
        while reader.line_num < len(lines):
            rows.append(next(reader))
        if END in "".join(rows[-1]):
            raise csv.Error(rows.pop())
    except csv.Error:
        raise ValueError(
            f"A quotation mark in row {done + len(rows) + 1:,} is never closed. Correct that row."
        ) from None
    return rows


def _cells(raw: Array, as_text: bool) -> Cells:
    """As numbers, if they can be read in only one way."""
    if raw.dtype != object:
        gaps = np.full(np.isnan(raw).sum(), "", "T")
        return Cells(raw.astype(float), gaps, frozenset("." * (raw.dtype == float)))
    texts = raw.tolist()
    texts = list(map(NO_NUMBER.get, texts, texts, strict=True))
    joined = "\n".join(texts)
    marks = [mark for mark in DECIMAL if mark in joined]
    is_sure = not marks or (len(marks) == 1 and DECIMAL[marks[0]].search(joined))
    if is_sure and not as_text and joined.isascii() and "_" not in joined:  # Python reads 1_000
        with contextlib.suppress(ValueError, IndexError):
            numbers = np.array(
                joined.replace(",", ".").split("\n") if "," in marks else texts, float
            )
            return Cells(numbers, raw[np.isnan(numbers)].astype("T"), frozenset(marks))
    return Cells(np.full(len(raw), np.nan), raw.astype("T"))


def _type(cells: Cells) -> type:
    return object if len(cells.texts) or "," in cells.marks else float if cells.marks else np.int64


def _joined(pieces: list[Cells]) -> Cells:
    numbers, texts, marks = zip(*(vars(piece).values() for piece in pieces), strict=True)
    return Cells(np.concatenate(numbers), np.concatenate(texts), frozenset().union(*marks))


def _refuse_shifted_cells(table: Table, separator: str, lengths: Array, reach: Array) -> None:
    """A row of another length may have its cells under the wrong names."""
    width, shortest = len(table.columns), lengths == lengths.min()
    odd, problem = reach > width, f"has more cells than the {width} column names"
    advice = f"Name every column, and put quotation marks around a value that holds {separator!r}."
    if not odd.any() and separator == " ":
        odd, problem = lengths < width, f"has fewer cells than the {width} column names"
        advice = "Spaces cannot show which is missing: write NA in its place."
    elif not odd.any() and separator == "," and not shortest.all():
        spare = next((cells for cells in table.columns if cells.blank()[shortest].all()), None)
        if spare and any(is_number(spare.at(int(i))) for i in np.flatnonzero(~spare.blank())[:100]):
            odd, problem = ~spare.blank(), f"has more cells than row {table.rows[shortest][0]:,}"
            advice = (
                "A comma inside a number, as in 2,157, may have split it. Put quotation marks "
                "around such numbers or, if there are none, give the short rows their commas."
            )
    if odd.any():
        rows = table.rows[odd]
        raise Doubt(f"Row {rows[0]:,} {problem}. {advice}", *skipping(rows, table.options.skip))
