"""Opens a file of either kind as a table of cells."""

import csv
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from logitbook.fitting.charsets import encoding_of
from logitbook.fitting.limits import LIMITS, require_within
from logitbook.fitting.options import Options
from logitbook.fitting.table import Table
from logitbook.fitting.text import read_text

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_table(
    path: str | PathLike[str],
    wanted: Sequence[str],
    options: Options,
    progress: Callable[[float], object] = float,
) -> Table:
    """The `wanted` column names help to find the sheet and the header."""
    file = Path(path).expanduser()
    require_within("bytes", file.stat().st_size)
    with file.open("rb") as stream:
        if stream.peek(4).startswith(WORKBOOK_STARTS):
            from logitbook.fitting.workbook import read_workbook  # a download, on the website

            return read_workbook(file, wanted, options)
        encoding = options.encoding or encoding_of(stream)
    if encoding is None:
        raise ValueError(f"{file.name} is not a CSV, TSV or xlsx file. Save it as one of those.")
    usual = csv.field_size_limit(LIMITS["bytes"])
    try:
        return read_text(file, encoding, wanted, options, progress)
    except (UnicodeError, LookupError, csv.Error) as problem:
        raise ValueError(
            f"{file.name} could not be read as a table of {encoding} text ({problem}). "
            "Give its encoding, or save it as CSV UTF-8 or xlsx."
        ) from None
    finally:
        csv.field_size_limit(usual)
