"""Writing results, and reading a table back, without losing anything."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from logitbook.fitting.charsets import encoding_of

MAX_TABLE_BYTES = 50_000_000


def replace(file: Path, content: bytes) -> None:
    """Whatever interrupts this, `file` is afterwards whole: the old one or the new."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.draft")
    draft.write_bytes(content)
    draft.replace(file)


@dataclass(frozen=True)
class Dialect:
    """How a CSV file is written. The default is what Excel opens rightly in any language."""

    encoding: str = "utf-8-sig"
    separator: str = ","
    line_end: str = "\r\n"

    def write(self, rows: Iterable[Sequence[object]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.line_end).writerows(rows)
        return text.getvalue().encode(self.encoding, "backslashreplace")


def read_rows(file: Path) -> tuple[list[list[str]], Dialect]:
    """Every cell as text, just as it stands."""
    if file.stat().st_size > MAX_TABLE_BYTES:
        raise ValueError(f"{file} is larger than {MAX_TABLE_BYTES // 10**6} MB.")
    content = file.read_bytes()
    encoding = None if content.startswith(b"PK\x03\x04") else encoding_of(io.BytesIO(content))
    try:
        text = content.decode(encoding or "")
        separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except LookupError, UnicodeError, csv.Error:
        raise ValueError(f"{file} cannot be read as CSV. Export or save it as CSV UTF-8.") from None
    return rows, Dialect(str(encoding), separator, "\r\n" if "\r\n" in text else "\n")
