"""Files as people save them give the fit of a clean file, or a message that names the cause."""

import csv
import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from logitbook import fit_file, read_table
from logitbook.fitting import limits
from logitbook.fitting import text as text_files

RNG = np.random.default_rng(1)
DOSE = RNG.normal(5, 2, 60).round(2)
INCOME = RNG.integers(800, 9000, 60)
PASSED = (RNG.random(60) < 1 / (1 + np.exp(5 - DOSE))).astype(int)
CLEAN = sm.Logit(PASSED, np.column_stack([np.ones(60), DOSE, INCOME])).fit(disp=False).params
HEADER = ["dose", "income", "passed"]
ROWS = [list(row) for row in zip(DOSE.tolist(), INCOME.tolist(), PASSED.tolist(), strict=True)]


def text(rows=ROWS, header=HEADER, separator=",", **style):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n", **style).writerows([header, *rows])
    return out.getvalue()


def spelt(dose=str, income=str, passed=str):
    return [[dose(a), income(b), passed(c)] for a, b, c in ROWS]


def comma(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


@pytest.fixture
def fit(tmp_path):
    def run(content, outcome="passed", features=None, saved_as="utf-8", **options):
        file = tmp_path / "data.csv"
        file.write_bytes(content if isinstance(content, bytes) else content.encode(saved_as))
        return fit_file(file, outcome, features, **options)

    return run


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def assert_clean(result):
    np.testing.assert_allclose(result.coef, CLEAN, rtol=1e-7)
    assert (result.n, result.dropped) == (60, 0)


FORMS = {
    "plain": text(),
    **{f"separator {s!r}": text(separator=s) for s in "\t;| "},
    "padded": text().replace(",", " ,  "),
    "aligned": text().replace(",", "    "),
    "quoted": text(quoting=csv.QUOTE_ALL),
    "quoted after a space": text(quoting=csv.QUOTE_ALL).replace(",", ", "),
    "windows": text().replace("\n", "\r\n") + "\x1a",
    "old mac": "Title\r\r" + text().replace("\n", "\r").replace(",", ", "),
    "decimal commas": text(spelt(comma), separator=";"),
    "decimal commas and tabs": text(spelt(comma), separator="\t"),
    "decimal commas in quotes": text(spelt(comma)),
    "thousands points": text(spelt(comma, comma), separator=";"),
    "thousands commas": text(spelt(income="{:,}".format)),
    "thousands spaces": text(
        spelt(comma, lambda x: f"{x:,}".replace(",", "\u202f")), separator=";"
    ),
    "three decimals": text(spelt("{:.3f}".format)),
    "units": text(spelt("{} mg".format, "${:,}".format)),
    "title": "Trial results, spring, all sites, final\n\n" + text(),
    "title of two lines": '"Trial\nresults",,\n,,\n' + text(),
    "export details": "Outcome,passed\nRows,60\n\n" + text(),
    "comments": "# made by a script; do not edit\n# 60 rows\n" + text(),
    "sep line": "sep=;\n" + text(separator=";"),
    "group names": "Inputs,,Result\n" + text(),
    "empty rows": "\n\n" + text().replace("\n", "\n\n,,\n  \n"),
    "many empty rows": text() + ",,\n" * 5000 + "\n" * 5000,
    "margins": text([["", *row, ""] for row in ROWS], ["", *HEADER, ""]),
    "trailing separator": text([[*row, ""] for row in ROWS]),
    "index of pandas": text([[i, *row] for i, row in enumerate(ROWS)], ["", *HEADER]),
    "row names of R": text([[i + 1, *row] for i, row in enumerate(ROWS)], separator="\t"),
    "commas everywhere": "Trial, spring\n"
    + text(spelt(lambda x: comma(x + 0.0)), ["dose, mg", *HEADER[1:]], ";"),
    "empty column": text([[*row, ""] for row in ROWS], [*HEADER, "remarks"]),
    "total": text() + "Total,300000,1\n",
    "footnotes": text() + "\nMean,5000,0.5\nSource: a made-up survey, 2020\nEnd of report\n",
    "names": text(header=[" DOSE", "Income\xa0", " Passed "]),
    "words": text(spelt(passed=lambda t: RNG.choice([["no", "NO "], [" Yes", "yes"]][t]))),
    "workbook": workbook(data=[HEADER, *ROWS]),
    "workbook with a title": workbook(d=[["Trial"], [], *([None, *r] for r in [HEADER, *ROWS])]),
    "workbook of text": workbook(data=[HEADER, *spelt(comma, passed=bool), ["Total", 1, 1]]),
    "workbook with notes": workbook(
        notes=[["name", "meaning"], ["passed", "the result"], ["dose", "in mg"]],
        empty=[],
        data=[HEADER, *ROWS],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table(fit, form):
    assert_clean(fit(FORMS[form]))


@pytest.mark.parametrize(
    ("encoding", "dose", "outcome", "no", "yes"),
    [
        *[
            (encoding, "用量", "合否", "不合格", "合格")
            for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932"]
        ],
        ("utf-16-be", "dose", "passed", "no", "yes"),
        ("cp932", "年齢", "y", "0", "1"),
        ("cp932", "x", "y", "女", "男"),
        ("cp932", "①身長", "判定", "×", "○"),
        ("cp932", "体重", "結果", "いいえ", "はい"),
        ("cp1252", "Größe", "Erfolg", "nein", "ja"),
        ("cp1252", "âge", "réussite", "non", "oui"),
        ("cp1252", "año", "aprobó", "no", "sí"),
        ("cp1252", "temp °F", "damage", "0", "1"),
        ("cp1252", "Prämie €", "y", "0", "1"),
        ("cp1251", "возраст", "итог", "нет", "да"),
        ("gb18030", "年龄", "结果", "否", "是"),
    ],
)
def test_encodings(fit, encoding, dose, outcome, no, yes):
    content = text(spelt(passed=[no, yes].__getitem__), [dose, "income", outcome])
    result = fit(content, outcome, saved_as=encoding)
    assert_clean(result)
    assert (result.terms[1], result.positive) == (dose, yes)


def test_the_caller_can_name_a_rare_encoding(fit):
    content = text(header=["Größe", "income", "passed"])
    assert fit(content, saved_as="mac_roman", encoding="mac_roman").terms[1] == "Größe"


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "null", "#N/A", "#DIV/0!", "?", "."])
def test_rows_with_gaps_are_left_out_and_counted(fit, gap):
    result = fit(text([[gap, 1, 1], *ROWS, [gap, 2, gap], [3, 4, gap]]))
    np.testing.assert_allclose(result.coef, CLEAN, rtol=1e-7)
    assert (result.n, result.dropped, result.missing) == (60, 3, {"passed": 2, "dose": 2})
    assert "3 rows left out for missing values: passed (2), dose (2)" in str(result)


def test_a_gap_in_a_column_that_is_not_used_costs_no_row(fit):
    assert fit(text([*ROWS, [5, "", 1]]), features=["dose"]).n == 61


@pytest.mark.parametrize("stray", ["twelve", "unknown", "<5", "12 mg", "1.2.3", "inf"])
def test_a_stray_word_names_its_row_as_a_spreadsheet_counts_them(fit, stray):
    rows = [*ROWS[:9], [], [stray, 1000, 1], *ROWS[9:]]
    for content in "Title\n\n" + text(rows), workbook(data=[["Title"], [], HEADER, *rows]):
        with pytest.raises(ValueError, match=f"'dose' holds numbers, but row 14 has '{stray}'"):
            fit(content)


def test_a_stray_word_is_found_among_few_distinct_numbers_and_far_down(fit):
    rows = [[i % 2, i % 3 == 0] for i in range(300_000)] + [["one", True]]
    with pytest.raises(ValueError, match="row 300002 has 'one'"):
        fit(text(rows, ["dose", "passed"]))


@pytest.mark.parametrize(
    ("separator", "income", "mark"),
    [(";", comma, ","), ("\t", comma, ","), (",", "{:,}".format, "."), (";", "{:,}".format, ".")],
)
def test_thousands_or_decimals_in_doubt(fit, separator, income, mark):
    rows = [[income(b), c] for _, b, c in ROWS]
    content = text(rows, HEADER[1:], separator)
    with pytest.raises(ValueError, match=f"'income' has '{rows[0][0]}' in row 2.*decimal="):
        fit(content)
    np.testing.assert_allclose(fit(content, decimal=mark).coef, fit(text(), features="income").coef)


def test_export_details_above_a_table_of_two_columns(fit):
    content = "Made by,A. Placeholder\nOutcome,passed\n\n" + text(
        [r[::2] for r in ROWS], HEADER[::2]
    )
    assert fit(content).terms == ["intercept", "dose"]


def test_rows_swallowed_by_ditto_marks_are_reported(fit):
    lines = text([[*row, "ok"] for row in ROWS], [*HEADER, "remark"])
    assert fit(lines, features="dose").notes == []
    assert "quotation mark" in fit(lines.replace("ok", '"', 2), features="dose").notes[0]


def test_numbers_only_some_of_which_have_a_unit_are_not_categories(fit):
    rows = [[f"{i % 3}{'kg' * (i % 4 > 0)}", t] for i, t in enumerate(PASSED)]
    with pytest.raises(ValueError, match="'mass' holds numbers, but row 3 has '1kg'"):
        fit(text(rows, ["mass", "passed"]))


def test_one_accent_far_down_a_file(fit):
    content = text([[*row, "x"] for row in ROWS * 100] + [[5, 1, 1, "é"]], [*HEADER, "remark"])
    assert fit(content, features="dose", saved_as="cp1252").n == 6001


@pytest.mark.parametrize("negative", ["({:.2f})", "{:.2f}-", "−{}"])
def test_ways_to_write_a_negative_number(fit, negative):
    result = fit(text(spelt(lambda x: negative.format(x) if x > 0 else -x)))
    np.testing.assert_allclose(result.coef, CLEAN * [1, -1, 1], rtol=1e-7)


def test_numbers_as_column_names(fit):
    assert_clean(fit("Title\n" + text(header=[2019, 2020, "passed"])))


def test_a_list_in_every_row_is_not_taken_for_the_separator(fit):
    content = text([[*row, "a;b|c d"] for row in ROWS], [*HEADER, "tags"])
    assert_clean(fit(content, features=HEADER[:2]))


def test_a_repeated_name_matters_only_if_it_is_used(fit):
    content = text([[*row, 1, 2] for row in ROWS], [*HEADER, "extra", "extra"])
    assert_clean(fit(content, features=HEADER[:2]))
    with pytest.raises(ValueError, match="Columns 4 and 5 share the name 'extra'"):
        fit(content)


def test_two_sheets_that_could_hold_the_table(fit):
    content = workbook(old=[HEADER, *ROWS[:30]], new=[HEADER, *ROWS])
    with pytest.raises(ValueError, match="sheets 'old' and 'new'"):
        fit(content)
    with pytest.raises(ValueError, match="no sheet 'newer'"):
        fit(content, sheet="newer")
    assert_clean(fit(content, sheet="New"))


BROKEN = {
    "is empty": "",
    "no rows of data": text([]),
    "row of column names": text(ROWS[1:], ROWS[0]),
    "Row 5 has more cells": text([*ROWS[:3], [5, 2, 1, 1], *ROWS[3:]]),
    "Row 2 has more cells": text(spelt(comma)).replace('"', ""),
    "Row 602 has more cells": text([*ROWS * 10, [5, 2, 1, 1]]),
    "Row 603 has more cells": text([*ROWS * 10, ROWS[0], [5, 2, 1, 1, 1, 1]]),
    "quotation mark.*row 62": text() + '"5,1000,1\n5,1000,1\n',
    "could not be opened as a workbook": FORMS["workbook"][:500],
    "CSV": bytes(range(256)) * 4,
}


@pytest.mark.parametrize("message", BROKEN)
def test_broken_files(fit, message):
    with pytest.raises(ValueError, match=message):
        fit(BROKEN[message])


@pytest.mark.parametrize("form", ["plain", "workbook"])
@pytest.mark.parametrize("limit", ["bytes", "rows", "columns", "cells", "terms"])
def test_each_limit_is_enforced(fit, monkeypatch, form, limit):
    monkeypatch.setitem(limits.LIMITS, limit, 1)
    with pytest.raises(ValueError, match=f"limit of 1 {limit}"):
        fit(FORMS[form])


def test_the_real_limits(fit):
    limits.require_shape(1_500_000, 25)
    with pytest.raises(ValueError, match="2,000,000 rows"):
        fit("dose,passed\n" + "1,0\n" * 2_000_001)


def test_one_far_off_cell_is_refused_before_the_sheet_is_read(fit):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["ZZ100000"] = "x"
    book.save(out)
    with pytest.raises(ValueError, match="as far as ZZ100000"):
        fit(out.getvalue())


def with_column(*cells):
    """The table with a further column, g, that cycles through `cells`."""
    return [[*HEADER, "g"], *([*row, cells[i % len(cells)]] for i, row in enumerate(ROWS))]


def as_text(rows, **style):
    return text(rows[1:], rows[0], **style)


@pytest.mark.parametrize("form", [as_text, lambda rows: workbook(data=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    ("cells", "question"),
    [
        (["Europe", "Asia", "NA"], "missing value or a category"),
        (["wild", "null", "het"], "missing value or a category"),
        (["low", "-", "high"], "missing value or a category"),
        ([3, 4, "–"], "zero or a missing value"),
        (["M", "m", "F"], "one category or several"),
        (["AaBb", "AABB", "aabb"], "one category or several"),
        (["m²", "m2", "kg"], "one category or several"),
        (["1組", "2組", "3組"], "amounts or codes"),
        (["(4)", "(7)"], "amounts or codes"),
        ([5, 6, "(1)"], r"row 4 has '\(1\)'"),
        ([5, 6, "7²"], "row 4 has '7²'"),
        ([5, 6, "1_000"], "row 4 has '1_000'"),
        (["2,5", 1, "1,3"], "decimal or a list"),
        (["3,1", 1, 2], "decimal or a list"),
        ([20, 45, 999], "code for a missing value"),
        ([0, 85000, -99], "code for a missing value"),
    ],
)
def test_what_only_the_reader_can_know_is_asked(fit, form, cells, question):
    if cells[0] == "3,1" and form is not as_text:
        cells = ["1,3", 1, 2]  # a workbook's own numbers show no mark
    with pytest.raises(ValueError, match=question):
        fit(form(with_column(*cells)))
    assert_clean(fit(form(with_column(*cells)), features=HEADER[:2]))


@pytest.mark.parametrize(
    "cells",
    [[18, 80, 99], [120, 950, 999], [-9, -3, 4], ["5 g", "7 g"], ["1.5m", "2.5m"], ["a", "b", "?"]],
)
def test_ordinary_columns_raise_no_question(fit, cells):
    assert fit(as_text(with_column(*cells))).terms[3].startswith("g")


@pytest.mark.parametrize("separator", ",;\t ")
def test_na_as_r_writes_it_is_a_gap_but_a_quoted_one_is_asked_about(fit, separator):
    rows = with_column("EU,NA,AS", "south", "NA")
    quoted = as_text(rows, separator=separator, quoting=csv.QUOTE_NONNUMERIC)
    result = fit(quoted.replace('"NA"', "NA"))
    assert (result.missing, result.baselines) == ({"g": 20}, {"g": "EU,NA,AS"})
    with pytest.raises(ValueError, match="missing value or a category"):
        fit(quoted)


def test_na_in_an_outcome_with_two_other_values_is_a_gap(fit):
    rows = [*spelt(passed=["no", "yes"].__getitem__), [5, 1000, "NA"]]
    assert fit(text(rows)).missing == {"passed": 1}


def test_the_reader_can_overrule_the_gaps_the_header_and_the_rows(fit):
    rows = with_column("a", "?", "refused")
    assert fit(as_text(rows), gaps={"refused"}).terms[3:] == ["g[a]"]
    assert fit(as_text(with_column(1, 2, 8)), gaps={"G": 8}).missing == {"g": 20}
    content = "dose,income,passed\n" + text([["mg", "euros", ""], *ROWS])
    assert_clean(fit(content, header=2, skip=[3]))
    with pytest.raises(ValueError, match="There is no column 'dosage'"):
        fit(text(), kinds={"dosage": "numbers"})


def test_rows_that_lack_only_a_last_remark_are_read(fit):
    content = text([[*row, *["late"] * row[2]] for row in ROWS], [*HEADER, "remark"])
    assert_clean(fit(content, features=HEADER[:2]))


def test_merged_cells_under_a_merged_title(fit):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [["Trial"], [*HEADER, "g"], *([*row, f"s{i // 20}"] for i, row in enumerate(ROWS))]:
        book.active.append(row)
    for cells in "A1:D1", "D3:D22", "D23:D42", "D43:D70":
        book.active.merge_cells(cells)
    book.save(out)
    assert "'s0' (20), 's1' (20) and 's2' (20); no gaps" in str(fit(out.getvalue()))


def test_a_far_off_cell_is_found_whatever_the_sheet_claims_and_only_on_the_sheet_read(fit):
    book, saved, out = (
        openpyxl.load_workbook(io.BytesIO(FORMS["workbook"])),
        io.BytesIO(),
        io.BytesIO(),
    )
    book.create_sheet("far").append(["a"])
    book["far"]["XFD1048576"] = 1
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"<dimension[^>]*>", b"", old.read(name)))
    with pytest.raises(ValueError, match="Sheet 'far'.*XFD1048576"):
        fit(out.getvalue(), sheet="far")
    assert_clean(fit(out.getvalue(), sheet="data"))


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.integers(0, 2**32 - 1), st.sampled_from(",;\t"), st.sampled_from(".,"), st.integers(1, 400)
)
def test_a_table_reads_back_wherever_its_blocks_end(tmp_path_factory, seed, separator, mark, block):
    rng = np.random.default_rng(seed)
    numbers = {
        "amount": np.append(0.25, rng.normal(0, 30, 79).round(rng.integers(1, 5))),
        "whole": rng.integers(-5, 5, 80) * 1.0,
        "late": np.append(np.zeros(70), rng.integers(1, 40, 10) / 4),
    }
    for values in numbers.values():
        values[1:][rng.random(79) < rng.choice([0, 0.03, 0.3])] = np.nan
    words = rng.choice(["one", "a, b; c", 'say "hi"', "two\nlines", "é", ""], 80)
    gap = rng.choice(["", "NA", "n/a"])
    columns = [
        [gap if x != x else f"{x:.15g}".replace(".", mark) for x in v] for v in numbers.values()
    ]
    file = tmp_path_factory.getbasetemp() / "blocks.csv"
    rows = zip(range(80), *columns, words, strict=True)
    file.write_text(text(rows, ["row", *numbers, "word"], separator), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_files, "FIRST_BLOCK", block)
        patch.setattr(text_files, "BLOCK", block)
        table = read_table(file, decimal=mark)
    for name, values in numbers.items():
        np.testing.assert_array_equal(table[name], values)
    assert table["word"].tolist() == [word.replace("\n", " ") for word in words]


@pytest.mark.parametrize(
    "income",
    [
        "{}円".format,
        lambda x: f"{x}{' ' * (x % 2)}mg",
        lambda x: f"{x // 100},{x % 100:02} €",
        lambda x: f"({-(x - 4000)})" if x < 4000 else x - 4000,
    ],
    ids=["one letter", "with and without a space", "decimal comma", "accounts"],
)
def test_amounts_that_cannot_be_codes_are_read(fit, income):
    assert fit(text(spelt(income=income))).loglik == pytest.approx(fit(text()).loglik)


@pytest.mark.parametrize("first", [["P0", 7, 1], ["P0", "male", "yes"], ["male", 3, "no"]])
def test_a_first_row_of_data_is_not_taken_for_names(fit, first):
    choices = {"P0": None, 7: [4, 9], 1: [0, 1], 3: [1, 2], "male": ["male", "female"]}
    choices |= dict.fromkeys(["yes", "no"], ["yes", "no"])
    rows = [
        [choices[cell][i % 2] if choices[cell] else f"P{i}" for cell in first] for i in range(1, 9)
    ]
    with pytest.raises(ValueError, match="looks like data"):
        fit(text(rows, first), outcome=str(first[-1]))


def test_an_outcome_may_share_its_name_with_one_of_its_values(fit):
    rows = [[a, ["ham", "spam"][c]] for a, _, c in ROWS]
    assert fit(text(rows, ["dose", "spam"]), outcome="spam").n == 60


def test_a_very_long_remark_stops_nothing(fit):
    assert_clean(fit(as_text(with_column("x" * 200_000, *"abcdefg")), features=HEADER[:2]))


@pytest.mark.parametrize("other", [str, comma], ids=["points", "commas"])
def test_a_column_that_is_not_used_does_not_settle_the_decimal_mark(fit, other):
    with pytest.raises(ValueError, match="'income'.*may group thousands"):
        fit(text(spelt(other, "{:,}".format)), features="income")
