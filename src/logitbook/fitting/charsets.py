"""Which text encoding a user's file is in."""

import itertools
import re
from typing import IO

ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp932", "cp1250", "cp1251", "gb18030", "cp949",
]  # fmt: skip


def encoding_of(stream: IO[bytes]) -> str | None:
    """None if it is not text."""
    # Only distinct words beyond ASCII tell of the encoding; numbers and repeats mislead chardet.
    start = stream.read(64)
    stream.seek(0)
    blocks = iter(lambda: stream.read(1 << 18) + stream.readline(), b"")
    beyond = (line for block in blocks if not block.isascii() for line in block.splitlines(True))
    lines = itertools.islice((line for line in beyond if not line.isascii()), 5000)
    cells = dict.fromkeys(re.split(rb"[-\d.,;\t\r\n]+", b"".join(lines)))
    sample = start if b"\0" in start else b" ".join(cell for cell in cells if not cell.isascii())
    if not sample:
        return "utf-8"
    import chardet  # a download, on the website

    return chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
