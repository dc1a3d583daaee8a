"""What one cell says: the ways to write a name, a gap or a number."""

import re
import unicodedata

ALWAYS_GAPS = {"", "<NA>", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
GAPS = {"NaN", "nan", "NULL", "?", "."}  # unless the reader gives the words
GAPS_AMONG_NUMBERS = {"na", "n/a", "n.a", "nan", "null", "#n/a", "?", ""}  # as keys
DASHES = {"-", "--", "–", "—", "−"}

INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\ufeff]")
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("−￥", "-¥")
ACCOUNTS_MINUS = re.compile(r"^\((.*[.,$€£¥].*)\)$|^(.+[.,]\d+)-$")  # (12.50) and 12.50-
QUANTITY = re.compile(
    r"(?P<sign>[-+]?)(?P<before>[$€£¥\\(]?) ?"  # Shift-JIS writes the yen sign as a backslash
    r"(?P<digits>[-+]?[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?[.,]?(?:[eE][-+]?[0-9]+)?)"
    r"(?P<after> ?[%$€£¥)°℃]| ?(?!th$|[²³¹⁰-⁹ªº½¼¾])°?[^\W\d_]+(?:/[^\W\d_]+)?|)"
)


def _number_pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}'’ ]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
PLAIN = {".": str.maketrans("", "", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}


def tidy(cell: object) -> str:
    """A cell's text without stray spaces or invisible characters."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", str(cell))).split())


def key(cell: object) -> str:
    """What the spellings of one name have in common."""
    text = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    return " ".join(text.replace("_", " ").split()).rstrip(".").strip("'")


def split_unit(text: str) -> tuple[str, str]:
    """("12.5", "kg") from a tidy "12.5 kg". A word has no digits: ("", "")."""
    text = text if text.isascii() else text.translate(NARROW)
    if text.endswith((")", "-")):
        text = ACCOUNTS_MINUS.sub(r"-\1\2", text)
    match = QUANTITY.fullmatch(text)
    digits = match["sign"] + match["digits"] if match else ""
    if match and (NUMBER["."].fullmatch(digits) or NUMBER[","].fullmatch(digits)):
        return digits, match["before"] + match["after"].strip()
    return "", ""


def to_number(digits: str, mark: str = ".") -> float:
    """The number written with this decimal mark, or NaN."""
    return float(digits.translate(PLAIN[mark]) if NUMBER[mark].fullmatch(digits) else "nan")


def is_number(cell: object) -> bool:
    digits, unit = split_unit(tidy(cell))
    return bool(digits) and not unit.strip("$€£¥%")


def may_be_gap(text: str) -> bool:
    return len(text) < 5 and (text in DASHES or key(text) in GAPS_AMONG_NUMBERS)
