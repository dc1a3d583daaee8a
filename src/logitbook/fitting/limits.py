"""How large a file may be."""

LIMITS = {
    "bytes": 1_000_000_000,
    "bytes when unzipped": 2_000_000_000,
    "rows": 2_000_000,
    "columns": 1_000,
    "cells": 50_000_000,
    "terms": 500,
}
MAX_CATEGORIES = 100
MAX_PROFILE_WORK = 20_000_000  # rows times the square of the number of weights
MAX_BOX_MEGABYTES = 50


def require_within(what: str, amount: int, subject: str = "The file") -> None:
    if amount > LIMITS[what]:
        raise ValueError(
            f"{subject} is too large: it has more than the limit of {LIMITS[what]:,} {what}. "
            "Keep only the columns that you need, or a random sample of the rows."
        )


def require_shape(rows: int, columns: int, subject: str = "The file") -> None:
    require_within("rows", rows, subject)
    require_within("columns", columns, subject)
    require_within("cells", rows * columns, subject)
