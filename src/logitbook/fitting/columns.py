"""What a column holds: numbers, or categories. Where its cells leave that in doubt, it asks."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from logitbook.core.validation import Array
from logitbook.fitting import spelling, wording
from logitbook.fitting.spelling import NUMBER, key, split_unit, tidy, to_number
from logitbook.fitting.table import Cells, Table
from logitbook.fitting.wording import Answer, Doubt, counted, listed

NO_VALUE_CODE = re.compile(r"-9|-?9{2,}[78]?(\.9+)?")


@dataclass
class Column:
    name: str
    values: Array  # numbers, or positions in `labels`; NaN for a gap
    labels: list[str] | None = None
    unit: str = ""
    gap_words: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class Reader:
    """Reads one column. Each distinct text is looked at once; `codes` says which a row holds."""

    def __init__(self, table: Table, place: int) -> None:
        self.table, self.name, self.cells = table, table.names[place], table.columns[place]
        options, self.about = table.options, f"Column {listed([self.name])}"
        self.kind = table.given(options.kinds, place)
        self.has_baseline = table.given(dict.fromkeys(options.with_baselines, True), place)
        gaps = options.gaps
        gaps = table.given(gaps, place) if isinstance(gaps, Mapping) else gaps
        self.gaps_given = gaps is not None
        self.gaps = list(map(tidy, [gaps] if np.isscalar(gaps) else gaps or []))
        self.gap_numbers = [to_number(word) for word in self.gaps]

        raw = self.cells.texts.tolist()
        places: dict[str, int] = {}
        place_of = {text: places.setdefault(tidy(text), len(places)) for text in dict.fromkeys(raw)}
        self.texts, self.codes = list(places), np.fromiter(map(place_of.get, raw), int, len(raw))
        self.written = np.isnan(self.cells.numbers)
        self.counts = dict(zip(places, np.bincount(self.codes).tolist(), strict=True))
        sure = {*spelling.ALWAYS_GAPS, *(self.gaps if self.gaps_given else spelling.GAPS)}
        self.maybe_gaps = [t for t in self.texts if t not in sure and spelling.may_be_gap(t)]
        sure_or_not = sure | set(self.maybe_gaps)
        self.parts = {text: split_unit(text) for text in self.texts if text not in sure_or_not}
        bracketed = {text: digits for text, (digits, unit) in self.parts.items() if unit == "()"}
        some_are_not = len(bracketed) < len(self.parts) or not self.written.all()
        if some_are_not and any(len(digits) > 1 for digits in bracketed.values()):  # as in accounts
            self.parts |= {text: (f"-{digits}", "") for text, digits in bracketed.items()}
        units = Counter(unit for digits, unit in self.parts.values() if digits)
        self.unit = next((u for u in units if units[u] > max(1, len(self.parts) / 2)), "")
        self.digits = {t: d for t, (d, unit) in self.parts.items() if d and unit == self.unit}
        self.words = [text for text in self.parts if text not in self.digits]
        self.column = Column(self.name, self.cells.numbers)

    def read(self, used: Collection[int], outcome: bool) -> Column:
        if self.kind != "categories" and not self.has_baseline and self._is_numeric(outcome):
            self._as_numbers(used, outcome)
        else:
            self._as_categories(outcome)
        return self.column

    def _is_numeric(self, outcome: bool) -> bool:
        """Whether numbers outweigh words, by rows or by distinct cells."""
        if self.kind or outcome or not self.words:
            return bool(self.kind) or not (self.words or (outcome and self.unit))
        known = self.cells.numbers[~self.written]
        rows = len(known) + sum(self.counts[text] for text in self.digits)
        only_units_differ = rows and len({self.parts[text][1] for text in self.words} - {""}) == 1
        return (
            rows >= sum(self.counts[text] for text in self.words)
            or len(np.unique(known)) + len(self.digits) > len(self.words)
            or bool(only_units_differ and all(self.parts[text][0] for text in self.words))
        )

    def _rows_with(self, texts: Collection[str]) -> Array:
        chosen = np.array([text in texts for text in self.texts], bool)
        return self.table.rows[self.written][chosen[self.codes]]

    def _gap_answer(self, words: list[str]) -> Answer:
        return Answer(f"take {listed(words)} as missing", "gaps", [*self.gaps, *words], self.name)

    def _fill(self, values: Array, of_text: Mapping[str, float]) -> None:
        values[self.written] = np.array([of_text.get(t, np.nan) for t in self.texts])[self.codes]
        self.column.values = values
        self.column.gap_words = [text for text in self.texts if text and text not in of_text]

    def _as_numbers(self, used: Collection[int], outcome: bool) -> None:
        mark = self._decimal_mark(used)
        numbers = {text: to_number(digits, mark) for text, digits in self.digits.items()}
        if self.texts or self.gaps:
            self._fill(self.cells.numbers.copy(), numbers)
        values, rows = self.column.values, self.table.rows
        odd = np.isinf(values) | (~self.written & bool(self.unit))
        words = {*self.words, *(text for text, x in numbers.items() if x != x)}
        if words or odd.any():
            strays = np.union1d(self._rows_with(words), rows[odd])
            cell = self.cells.at(int(np.searchsorted(rows, strays[0])))
            more = f", the first of {len(strays):,} such" * (len(strays) > 1)
            raise Doubt(
                f"{self.about} holds numbers{' in ' * bool(self.unit)}{self.unit}, but row "
                f"{strays[0]} has {listed([cell])}{more}. Correct what is there.",
                *wording.skipping(strays, self.table.options.skip),
                *[self._gap_answer(sorted(words))] * (0 < len(words) <= 3),
                wording.as_categories(self.name),
            )
        for word, number in zip(self.gaps, self.gap_numbers, strict=True):
            if (found := values == number).any():
                values[found] = np.nan
                self.column.gap_words.append(word)
        dashes = [text for text in self.maybe_gaps if text in spelling.DASHES]
        if dashes and not (outcome and np.nanmax(values, initial=0) > np.nanmin(values, initial=1)):
            raise Doubt(
                f"{self.about} has {listed(dashes)} in row {self._rows_with(dashes)[0]}, which may "
                "mean zero or a missing value. If it means zero, write 0 in its place.",
                self._gap_answer(dashes),
            )
        self.column.unit = self.unit
        if not self.kind:
            self._refuse_codes(values[~np.isnan(values)])

    def _refuse_codes(self, values: Array) -> None:
        few = len(self.digits) <= 12 and not any(" " in text for text in self.digits)
        lettered = few and len(self.unit) == 1 and self.unit.isalpha()
        if (lettered or self.unit == "()") and not np.any(values % 1):  # 1A and (1)
            raise Doubt(
                f"{self.about} has {listed(self.digits, most=3)}, which may be amounts or codes.",
                wording.as_numbers(self.name, f"read the digits alone, dropping '{self.unit}'"),
                wording.as_categories(self.name),
            )
        for end in [values.min(), values.max()] if len(values) else []:
            if NO_VALUE_CODE.fullmatch(tidy(end)) and len(rest := values[np.abs(values - end) > 2]):
                beyond = max(rest.min() - end, end - rest.max())
                if end < 0 <= rest.min() or beyond > 2 * np.ptp(rest) > 0:
                    raise Doubt(
                        f"{self.about} runs from {tidy(rest.min())} to {tidy(rest.max())}, but has "
                        f"{tidy(end)} in {counted(np.sum(values == end), 'row')}. That is often a "
                        "code for a missing value.",
                        self._gap_answer([tidy(end)]),
                        wording.as_numbers(self.name, "keep it as a number"),
                    )

    def _decimal_mark(self, used: Collection[int]) -> str:
        """The mark that the column's own numbers show, or else the one that the others used do."""
        marked = [digits for digits in self.digits.values() if "." in digits or "," in digits]
        if not marked:
            return "."
        own = Counter(self.cells.marks) or _marks(marked)
        others = {mark for i in used for mark in _marks_shown(self.table, i, self.cells)}
        given = self.table.options.decimal
        first = next(text for text, digits in self.digits.items() if digits == marked[0])
        seen = f"{self.about} has {listed([first])} in row {self._rows_with([first])[0]}"
        settled = self.kind or given == "," or self.cells.marks or self.unit
        if own.keys() == {","} and not settled and (_may_be_lists(marked) or others == {"."}):
            raise Doubt(
                f"{seen}, which may be a decimal or a list of choices.",
                wording.as_numbers(self.name, "read it as a decimal"),
                wording.as_categories(self.name),
            )
        if own or given or len(others) == 1:
            return own.most_common(1)[0][0] if own else given or others.pop()
        all_have_points = self.written.all() and all("." in d for d in self.digits.values())
        if self.table.point_is_likely and all_have_points:
            self.column.remarks.append(f"The point in {first} was read as a decimal point.")
            return "."
        raise Doubt(
            f"{seen}, where the mark may be decimal or may group thousands.",
            *(Answer(f"read {to_number(marked[0], m):g}", "decimal", m) for m in NUMBER),
        )

    def _as_categories(self, outcome: bool) -> None:
        known, places = np.unique(self.cells.numbers[~self.written], return_inverse=True)
        numbers = list(map(tidy, known.tolist()))
        words = [
            text for text in [*numbers, *self.parts] if to_number(text) not in self.gap_numbers
        ]
        signs = any("+" in text for text in self.words)
        kept = [t for t in self.maybe_gaps if self.gaps_given or (signs and t in spelling.DASHES)]
        has_both = outcome and len(set(map(key, words + kept))) > 1
        unsure = [
            t for t in self.maybe_gaps if t not in kept and (self.words or t in spelling.DASHES)
        ]
        if unsure and not has_both:
            raise Doubt(
                f"{self.about} has {listed(unsure)} in row {self._rows_with(unsure)[0]}, among "
                f"{listed(words, most=3)}. It may be a missing value or a category.",
                self._gap_answer([*unsure, *(t for t in self.texts if t in spelling.GAPS)]),
                Answer("keep it as a category", "gaps", [], self.name),
            )
        spellings = defaultdict(list)
        for text in sorted(dict.fromkeys(words + kept), key=lambda t: -self.counts.get(t, 0)):
            spellings[text if self.kind else key(text)].append(text)
        groups = sorted(spellings.values(), key=lambda group: _order(group[0]))
        for group in (group for group in groups if len(group) > 1):
            if not (outcome and len(groups) == 2) and not _are_one_word(group):
                raise Doubt(
                    f"{self.about} has {listed(group)}, which may be one category or several. If "
                    "they are one, spell them alike."
                    + " If they look garbled, give the encoding."
                    * (not group[0].isascii()),
                    wording.as_categories(self.name, "keep them apart"),
                )
            self.column.remarks.append(f"{listed(group)} were read as one category.")
        position = {text: float(i) for i, group in enumerate(groups) for text in group}
        values = self.cells.numbers.copy()
        values[~self.written] = np.array([position.get(text, np.nan) for text in numbers])[places]
        self._fill(values, position)
        self.column.labels = [group[0] for group in groups]


def read_column(
    table: Table, place: int, used: Collection[int] = (), outcome: bool = False
) -> Column:
    """Only the `used` columns may settle this one's decimal mark."""
    return Reader(table, place).read(used, outcome)


def _order(label: str) -> tuple[float, str, str]:
    number = to_number(label)
    return number if number == number else np.inf, key(label), label


def _are_one_word(spellings: list[str]) -> bool:
    """Whether they differ as North and NORTH do, and not as the genotypes Aa and AA."""
    word = spellings[0].lower()
    usual = {word, word.upper(), word.capitalize(), word.title()}
    return set(spellings) <= usual and (len(set(word)) > 2 or word == "no")


def _marks(all_digits: list[str]) -> Counter[str]:
    """The marks of the numbers that can be read in only one way, as 1,5 or 1,234.5 can."""
    possible = ([mark for mark in NUMBER if NUMBER[mark].fullmatch(d)] for d in all_digits)
    return Counter(marks[0] for marks in possible if len(marks) == 1)


def _may_be_lists(marked: list[str]) -> bool:
    pairs = [re.fullmatch(r"([1-9]\d?),([1-9]\d?)", digits) for digits in marked]
    return all(pair and int(pair[1]) < int(pair[2]) <= 20 for pair in pairs)


def _marks_shown(table: Table, place: int, but_for: Cells) -> set[str]:
    cells = table.columns[place]
    if cells is but_for or table.given(table.options.kinds, place) == "categories":
        return set()
    texts = [
        text for text in map(tidy, cells.texts[:100].tolist()) if not spelling.may_be_gap(text)
    ]
    digits = [split_unit(text)[0] for text in texts]
    marked = [each for each in digits if "." in each or "," in each]
    return {*cells.marks, *(_marks(marked) if all(digits) and not _may_be_lists(marked) else ())}
