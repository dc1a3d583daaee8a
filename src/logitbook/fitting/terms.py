"""From columns to the model's labels and terms."""

import re
from dataclasses import dataclass

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting.columns import Categories, Column, position
from logitbook.fitting.limits import MAX_CATEGORIES
from logitbook.fitting.spelling import counted, key, listed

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


@dataclass(frozen=True)
class Feature:
    """A column of numbers, or of categories with the baseline first."""

    name: str
    labels: tuple[str, ...] = ()
    unit: str = ""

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
        if not self.labels:
            if column.unit not in ("", self.unit):
                raise ValueError(
                    f"Column {listed([self.name])} is in {column.unit}, unlike the fitted file's. "
                    "Give plain numbers in the file's own units."
                )
            return column.as_numbers()
        categories = column.as_categories()
        places = [choose(label, list(self.labels), self.name) for label in categories.labels]
        return np.array([*places, np.nan])[categories.codes]


def choose(value: object, labels: list[str], name: str) -> int:
    place = position(value, labels)
    if place is None:
        raise ValueError(
            f"Column {listed([name])} has no {listed([value])} in the rows fitted. "
            f"Its values are {listed(labels)}."
        )
    return place


def outcome_classes(column: Column) -> Categories:
    """The outcome's categories, which must be no more than two."""
    name = listed([column.name])
    advice = "Choose another outcome, or recode it as two values."
    if (distinct := column.distinct()) > MAX_CATEGORIES:
        raise ValueError(f"The outcome {name} has {distinct:,} values, not two classes. {advice}")
    classes = column.as_categories()
    if len(classes.labels) > 2:
        counts = np.bincount(classes.codes + 1)[1:]
        commonest = [classes.labels[i] for i in np.argsort(-counts, kind="stable")]
        rarest = np.argmin(counts)
        raise ValueError(
            f"The outcome {name} has {len(counts)} values, but logistic regression needs two "
            f"classes: it has {listed(commonest)}. The rarest, {listed([classes.labels[rarest]])}, "
            f"is in {counted(int(counts[rarest]), 'row')}, first in row "
            f"{column.rows[np.argmax(classes.codes == rarest)]}. {advice} "
            "For more than two classes, see softmax in chapter 12."
        )
    return classes


def usual_positive(labels: list[str]) -> int:
    """Which of two sorted labels counts as 1: the one that means yes, or else the later."""
    first, second = map(key, labels)
    if YES.fullmatch(second):
        return 1
    denies = second.endswith(first) and NEGATION.fullmatch(second.removesuffix(first))
    return 0 if YES.fullmatch(first) or NO.fullmatch(second) or denies else 1


def is_counter(column: Column) -> bool:
    """Whether the column holds a different whole number in every row."""
    numbers = column.numbers[~column.gaps]
    if len(numbers) < 3 or not np.array_equal(numbers, np.round(numbers)):
        return False
    return bool(column.distinct() == np.sum(~column.missing))


def refuse_identifiers(column: Column, chosen: bool, alone: bool) -> None:
    """A column that names each row says nothing about new rows."""
    name, advice = listed([column.name]), "Leave it out, by naming the features that you want."
    words = key(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", column.name))  # PassengerId
    if not column.is_numeric():
        rows, distinct = int(np.sum(~column.missing)), column.distinct()
        if distinct > max(5, 0.8 * rows) or distinct > 10 * MAX_CATEGORIES:
            raise ValueError(
                f"Column {name} has {distinct:,} different values in {rows:,} rows, such as "
                f"{listed(column.cells[~column.gaps][:2])}. These look like identifiers, dates or "
                f"free text, not numbers or categories. {advice}"
            )
    elif ID_NAME.fullmatch(words) and is_counter(column):
        raise ValueError(
            f"Column {name} looks like a column of identifiers: a different whole number in every "
            f"row. {advice} If it is a measurement, rename it."
        )
    elif not chosen and is_counter(column):
        low, high = np.nanmin(column.numbers), np.nanmax(column.numbers)
        counts_rows = low in (0, 1) and high - low + 1 == len(column.rows) >= 20 and not alone
        if counts_rows or COUNTER_NAME.fullmatch(words):
            raise ValueError(
                f"Column {name} looks like row numbers or identifiers. {advice} "
                "If it is a measurement, name it among them."
            )


def category_feature(name: str, categories: Categories, baseline: object) -> tuple[Feature, Array]:
    """The feature, and each row's position among its labels."""
    labels = categories.labels
    if len(labels) > MAX_CATEGORIES:
        raise ValueError(
            f"Column {listed([name])} has {len(labels):,} categories, more than the limit of "
            f"{MAX_CATEGORIES}. Group them or, if they are identifiers, leave the column out."
        )
    first = 0 if baseline is None else choose(baseline, labels, name)
    order = [first, *(i for i in range(len(labels)) if i != first)]
    return Feature(name, tuple(labels[i] for i in order)), np.argsort(order)[categories.codes]
