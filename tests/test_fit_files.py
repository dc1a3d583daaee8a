"""Made-up files that are easy to misread. `right.json` is statsmodels on the tables as meant."""

import json
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from logitbook import fit_file
from logitbook.cli import main
from logitbook.fitting.wording import Doubt

FILES = Path(__file__).with_name("files")
RIGHT = json.loads((FILES / "right.json").read_bytes())
X, G_AS_CATEGORIES = {"features": ["x"]}, {"kinds": {"g": "categories"}}

# The call, the question that it must raise, and the option that it must offer.
ASKED = {
    "multiselect_rent.csv": ({"features": ["rent"]}, "group thousands", {"decimal": "."}),
    "multiselect_income.csv": ({"features": ["income"]}, "group thousands", {"decimal": "."}),
    "thousands_dot_small.tsv": ({}, "group thousands", {"decimal": ","}),
    "counts.csv": ({"outcome": "recovered"}, "table of counts", {"counts": "count"}),
    "paren.csv": ({}, "amounts or codes", {"kinds": {"g": "numbers"}}),
    "multiselect_as_number.csv": ({}, "list of choices", G_AS_CATEGORIES),
    "sentinel.csv": (X, "-999 in 2 rows", {"gaps": {"x": ["-999"]}}),
    "headerless.csv": ({"outcome": "column 2"}, "looks like data", {"header": 0}),
    "na_region.csv": ({}, "missing value or a category", {"gaps": {"g": []}}),
    "unit_class.csv": ({}, "amounts or codes", G_AS_CATEGORIES),
    "halfwidth_kana.csv": ({}, "give the encoding", G_AS_CATEGORIES),
    "genotype.csv": ({}, "one category or several", G_AS_CATEGORIES),
    "qualtrics.csv": ({"outcome": "Q2", "features": ["Q1"]}, "4 values", {"skip": [2, 3]}),
}  # fmt: skip
# The call, and what the report must show.
READ = {
    "icd.csv": ({"baselines": {"g": "401.9"}}, "'250.1' (17), '250.10' (16)"),
    "dash_cat2.csv": ({}, "'-' (17)"),
    "merged_threes.xlsx": ({}, "90 rows used"),
    "single_quoted_header.csv": ({}, "\n  x: numbers"),
    "codes.csv": ({"kinds": {"region": "categories"}}, "region: categories"),
    "ids_sorted.csv": (X, "Not used: 'patient'"),
}
# Files that follow a convention, and how the report makes that plain.
SHOWN = {
    "thousands_dot.tsv": "The point in 21.417 was read as a decimal point",
    "percent.xlsx": "x: numbers, from 0.07 to 0.93",
    "codes.csv": "taken as amounts. If they are codes",
    "outcome_ari_nashi.csv": "'無し' counts as 1",
    "outcome_1yes_2no.csv": "'2 No' counts as 1",
    "far_format_only.xlsx": "40 rows used",
}
REFUSED = {
    "footnote_mark.csv": (X, "row 6 has '33¹'"),
    "space_gap.txt": (X, "Row 2 has fewer cells.*write NA"),
    "unquoted_thousands.csv": ({"features": ["income"]}, "Row 2.*comma inside a number"),
    "dash_zero.csv": (X, "'-' in row 4.*write 0"),
    "ids_sorted.csv": ({}, "'patient' looks like row numbers"),
    "times.csv": (X, "times or dates.*turn them into numbers"),
    "events_trials.csv": ({"outcome": "died"}, "counts their trials"),
    "yen.csv": (X, "group thousands"),
}


def fit(name, options):
    return fit_file(FILES / name, **{"outcome": "y", **options})


def assert_right(name, result, unit=1):
    right = RIGHT[name]
    assert (result.n, result.loglik) == (right["n"], pytest.approx(right["loglik"], abs=1e-4))
    place = result.terms.index(right["term"]) if len(result.terms) > 2 else 1
    expected = pytest.approx([right["coef"], right["se"]], rel=1e-3)
    assert [result.coef[place] * unit, result.se[place] * unit] == expected
    assert str(result).startswith(f"{name}: ")


@pytest.mark.parametrize("name", ASKED)
def test_a_question_offers_the_option_that_gives_the_right_fit(name):
    options, question, settled = ASKED[name]
    with pytest.raises(Doubt, match=question) as asked:
        fit(name, options)
    ((option, value),) = settled.items()
    assert f"{option}={value!r}" in str(asked.value)
    assert_right(name, fit(name, options | settled))


@pytest.mark.parametrize("name", ASKED)
def test_the_command_offers_flags_that_work(name, capsys):
    options = {"outcome": "y", **ASKED[name][0]}
    command = ["fit", str(FILES / name), "--outcome", options["outcome"]]
    command += ["--features", *options["features"]] if "features" in options else []
    assert main(command) == 1
    reports = []
    for flags in capsys.readouterr().err.split("`")[1::2]:
        main([*command, *shlex.split(flags)])
        reports.append(capsys.readouterr().out)
    assert f"{fit(name, options | ASKED[name][2])}\n" in reports


@pytest.mark.parametrize("name", READ)
def test_files_that_are_read_rightly(name):
    result = fit(name, READ[name][0])
    assert_right(name, result)
    assert READ[name][1] in str(result)


@pytest.mark.parametrize("name", SHOWN)
def test_a_convention_is_shown(name):
    assert SHOWN[name] in str(fit(name, {}))


@pytest.mark.parametrize("name", REFUSED)
def test_a_message_names_the_cell_or_the_cause(name):
    with pytest.raises(ValueError, match=REFUSED[name][1]):
        fit(name, REFUSED[name][0])


def test_the_yen_sign_of_shift_jis():
    assert_right("yen.csv", fit("yen.csv", X | {"decimal": "."}), unit=1000)


@pytest.mark.slow
def test_a_far_off_cell_costs_no_memory():
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (700_000_000, 700_000_000))

    command = ["-m", "logitbook", "fit", FILES / "far_within.xlsx", "--outcome", "y"]
    done = subprocess.run(
        [sys.executable, *command], preexec_fn=cap, capture_output=True, text=True
    )
    assert done.returncode == 1 and "as far as AU1048576" in done.stderr
