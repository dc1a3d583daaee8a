"""`logitbook fit FILE --outcome COLUMN`."""

import argparse
import shlex
import sys

from logitbook.fitting import fit_file
from logitbook.fitting.options import KINDS
from logitbook.fitting.wording import Answer, Doubt


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    about = "fit a logistic regression to a CSV, TSV or xlsx file"
    fit = commands.add_parser("fit", help=about, description=about)
    fit.add_argument("file", metavar="FILE")
    fit.add_argument("--outcome", required=True, metavar="COLUMN", help="the column to predict")
    fit.add_argument(
        "--features",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="the columns to predict it from (default: all the others)",
    )
    fit.add_argument("--positive", metavar="VALUE", help="the outcome's value that counts as 1")
    fit.add_argument(
        "--baseline",
        nargs=2,
        action="append",
        default=[],
        metavar=("COLUMN", "VALUE"),
        help="read COLUMN as categories, and compare the others with VALUE",
    )
    fit.add_argument("--counts", metavar="COLUMN", help="how many cases each row stands for")
    fit.add_argument("--trials", metavar="COLUMN", help="out of which the outcome counts successes")
    fit.add_argument(
        "--kind",
        nargs=2,
        action="append",
        default=[],
        metavar=("COLUMN", "KIND"),
        help=f"read COLUMN as {' or '.join(KINDS)}",
    )
    gaps = fit.add_mutually_exclusive_group()
    gaps.add_argument("--gaps", nargs="*", metavar="WORD", help="the words for a missing value")
    gaps.add_argument(
        "--gaps-in",
        nargs="+",
        action="append",
        default=[],
        metavar=("COLUMN", "WORD"),
        help="the same for one column; with no words, only its empty cells are missing",
    )
    fit.add_argument("--header", type=int, metavar="ROW", help="the row of names, or 0 for none")
    fit.add_argument(
        "--skip",
        nargs="+",
        type=int,
        action="extend",
        default=[],
        metavar="ROW",
        help="rows to leave out",
    )
    fit.add_argument("--sheet", metavar="NAME", help="the workbook's sheet that holds the table")
    fit.add_argument("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma")
    fit.add_argument("--encoding", metavar="NAME", help="such as cp932 or mac_roman")
    fit.set_defaults(run=_fit)


def _as_flag(answer: Answer) -> str:
    flag = {"kinds": "kind", "gaps": "gaps-in"}.get(answer.option, answer.option)
    values = answer.value if isinstance(answer.value, list) else [answer.value]
    words = [f"--{flag}", *filter(None, [answer.column]), *map(str, values)]
    return f"`{shlex.join(words)}`"


def _fit(options: argparse.Namespace) -> None:
    as_given = ["positive", "counts", "trials", "header", "skip", "sheet", "decimal", "encoding"]
    try:
        result = fit_file(
            options.file,
            options.outcome,
            options.features,
            baselines=dict(options.baseline),
            kinds=dict(options.kind),
            gaps={column: words for column, *words in options.gaps_in} or options.gaps,
            **{name: getattr(options, name) for name in as_given},
        )
    except Doubt as doubt:
        raise ValueError(doubt.worded(_as_flag)) from None
    encoding = sys.stdout.encoding or "utf-8"
    print(str(result).encode(encoding, "backslashreplace").decode(encoding))
