"""From columns to the model's labels and terms."""

import re
from dataclasses import dataclass

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting import wording
from logitbook.fitting.columns import Column
from logitbook.fitting.limits import MAX_CATEGORIES
from logitbook.fitting.spelling import GAPS, key, may_be_gap, tidy, to_number
from logitbook.fitting.table import Table
from logitbook.fitting.wording import Doubt, counted, listed

YES = re.compile(
    r"yes|y|true|t|\+|pos(itive)?|pass(ed)?|success|present|case|w[io]n|on|spam|accept(ed)?|"
    r"admit(ted)?|approved|survived|ja|wahr|oui|vrai|s[iíì]|sim|да|はい|あり|有|合格|陽性|[○〇◯]|是"
)
NO = re.compile(
    r"no|n|false|f|neg(ative)?|none|fail(ed|ure)?|absent|control|nein|non|いいえ|なし|無"
)
NEGATION = re.compile(r"(not?|non|un|in|did not)[ -]?|不|非|未")
ID_NAME = re.compile(r"(.*[ .-])?(id|uuid|identifier)|id .*|.*番号")
COUNTER_NAME = re.compile(r"(.*[ .-])?(no|nr|number|#)|index|row|obs|serial|column 1|unnamed: 0")
TIME = re.compile(r"\d+:\d\d.*|\d{1,4}([-/.])\d\d?\1\d{1,4}\b.*")


@dataclass(frozen=True)
class Feature:
    """A column of numbers, or of categories with the baseline first."""

    name: str
    labels: tuple[str, ...] = ()
    unit: str = ""
    gap_words: tuple[str, ...] = ()

    @property
    def terms(self) -> list[str]:
        if not self.labels:
            return [self.name]
        return [f"{self.name}[{label}]" for label in self.labels[1:]]

    def encode(self, values: Array) -> list[Array]:
        """A column for each term, from numbers or from positions in `labels`."""
        return [values == i for i in range(1, len(self.labels))] if self.labels else [values]

    def values(self, column: Column) -> Array:
        """What `encode` needs for new rows, with NaN where a value is missing."""
        if column.labels is None:
            if column.unit not in ("", self.unit):
                raise ValueError(
                    f"Column {listed([self.name])} is in {column.unit}, unlike the fitted file's. "
                    "Give plain numbers in the file's own units."
                )
            return column.values
        places = [
            np.nan
            if label not in self.labels and (label in GAPS or may_be_gap(label))
            else choose(label, list(self.labels), self.name)
            for label in column.labels
        ]
        return np.array([*places, np.nan])[np.nan_to_num(column.values, nan=-1).astype(int)]


def choose(value: object, labels: list[str], name: str) -> int:
    """Which label the caller means: the one so written, or else the only one that is like it."""
    text = tidy(value)
    alike = [i for i, own in enumerate(labels) if own == text] or [
        i
        for i, own in enumerate(labels)
        if key(own) == key(text) or to_number(own) == to_number(text)
    ]
    if len(alike) != 1:
        raise ValueError(
            f"Column {listed([name])} has no {listed([value])} in the rows fitted. "
            f"Its values are {listed(labels)}."
        )
    return alike[0]


def categories(column: Column, values: Array) -> tuple[list[str], Array]:
    """The categories among some `values` of the column, with no gaps, and each row's position."""
    present = np.unique(values)
    labels = [column.labels[int(x)] if column.labels else tidy(x) for x in present.tolist()]
    return labels, np.searchsorted(present, values)


def refuse_many_classes(column: Column, table: Table) -> None:
    filled = ~np.isnan(column.values)
    distinct, counts = np.unique(column.values[filled], return_counts=True)
    if len(distinct) <= 2:
        return
    commonest = distinct[np.argsort(-counts, kind="stable")]
    shown = [categories(column, x)[0][0] for x in [*commonest[:8, None], commonest[-1:]]]
    others = table.rows[filled & ~np.isin(column.values, commonest[:2])]
    advice = "For more than two classes, see softmax in chapter 12."
    if column.labels is None:
        advice = "If it counts successes, name the column that counts their trials, as trials."
    raise Doubt(
        f"The outcome {listed([column.name])} has {len(counts):,} values, but logistic regression "
        f"needs two classes: it has {listed(shown[:-1])}{' and more' * (len(counts) > 8)}. The "
        f"rarest, {listed(shown[-1:])}, is in {counted(counts.min(), 'row')}, first in row "
        f"{table.rows[np.argmax(column.values == commonest[-1])]}. Each row must be one case. "
        f"Choose another outcome, or recode it as two values. {advice}",
        *wording.skipping(others, table.options.skip) * (2 * len(others) < len(table.rows)),
    )


def usual_positive(labels: list[str]) -> int:
    """Which of two sorted labels counts as 1: the one that means yes, or else the later."""
    first, second = map(key, labels)
    if YES.fullmatch(second):
        return 1
    denies = second.endswith(first) and NEGATION.fullmatch(second.removesuffix(first))
    return 0 if YES.fullmatch(first) or NO.fullmatch(second) or denies else 1


def names_each_row(values: Array) -> bool:
    """Whether these are whole numbers, and no two are the same."""
    parts = values[:100], values
    return len(values) > 2 and all(
        np.all(x == np.floor(x)) and len(np.unique(x)) == len(x) for x in parts
    )


def is_index(table: Table, column: Column) -> bool:
    """The unnamed first column that pandas and R write."""
    unnamed = column.name == "column 1" and table.options.header != 0
    return unnamed and column.labels is None and names_each_row(column.values)


def refuse_identifiers(column: Column, chosen: bool, alone: bool, one_case_a_row: bool) -> None:
    """A column that names each row says nothing about new rows."""
    name, advice = listed([column.name]), "Leave it out, by choosing the features that you want."
    values = column.values[~np.isnan(column.values)]
    if labels := column.labels:
        if len(labels) > MAX_CATEGORIES or (
            one_case_a_row and len(labels) > max(5, len(values) / 2)
        ):
            look = "look like identifiers or free text, or are too many categories."
            if all(map(TIME.fullmatch, labels[:100])):
                look = (
                    "are times or dates. To use them, turn them into numbers in your spreadsheet, "
                    "such as minutes, or days from a start."
                )
            raise ValueError(
                f"Column {name} has {len(labels):,} different values in {len(values):,} rows, such "
                f"as {listed(labels[:2])}. These {look} {advice}"
            )
    elif names_each_row(values):
        words = key(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", column.name))  # PassengerId
        in_a_run = len(values) >= 8 and np.ptp(values) < 1.5 * len(values) and not alone
        if ID_NAME.fullmatch(words) or (not chosen and (in_a_run or COUNTER_NAME.fullmatch(words))):
            raise Doubt(
                f"Column {name} looks like row numbers or identifiers: it has a different whole "
                f"number in every row. {advice}",
                wording.as_numbers(column.name, "use it as a measurement"),
            )


def category_feature(column: Column, values: Array, baseline: object) -> tuple[Feature, Array]:
    """The feature, and each row's position among its labels."""
    labels, codes = categories(column, values)
    if len(labels) > MAX_CATEGORIES:
        raise ValueError(
            f"Column {listed([column.name])} has {len(labels):,} categories, more than the limit "
            f"of {MAX_CATEGORIES}. Group them or, if they are identifiers, leave the column out."
        )
    first = 0 if baseline is None else choose(baseline, labels, column.name)
    order = [first, *(i for i in range(len(labels)) if i != first)]
    feature = Feature(column.name, tuple(labels[i] for i in order), "", tuple(column.gap_words))
    return feature, np.argsort(order)[codes]
