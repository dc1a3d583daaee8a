"""What the reader sees of a fit: predictions, table, plot and command."""

import argparse
import inspect
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from logitbook import datasets, fit_file, read_table, sigmoid
from logitbook.fitting.command import add_commands

PENGUINS = datasets.FOLDER / "penguins.csv"
CHALLENGER = datasets.FOLDER / "challenger.csv"


@pytest.fixture(scope="module")
def penguins():
    return fit_file(PENGUINS, "sex", ["body_mass_g", "species"])


@pytest.fixture(scope="module")
def challenger():
    return fit_file(CHALLENGER, "damage", ["temp_f"])


@pytest.mark.parametrize(
    "rows", [31, [31], [[31]], np.array([31.0]), {"temp_f": 31}, {"TEMP_F": ["31"]}]
)
def test_predicting_from_one_feature(challenger, rows):
    assert challenger.predict(rows) == pytest.approx([0.9996087828849319])


def test_every_form_of_new_rows_agrees(penguins, tmp_path):
    columns = {"species": ["gentoo ", "Adelie", None], "body_mass_g": [5000, 3500, 4000]}
    frame = pd.DataFrame(columns, index=[7, 7, 3])
    frame.to_csv(tmp_path / "new.csv", index=False, sep=";")
    expected = [*sigmoid(np.array([[1, 5000, 0, 1], [1, 3500, 0, 0]]) @ penguins.coef), np.nan]
    in_order = frame[["body_mass_g", "species"]].to_numpy().tolist()
    for rows in columns, frame, frame.to_dict("records"), in_order, tmp_path / "new.csv":
        np.testing.assert_allclose(penguins.predict(rows), expected)
    np.testing.assert_allclose(penguins.predict(frame.iloc[0]), expected[:1])


def test_predicting_from_a_file_of_one_column(challenger, tmp_path):
    (tmp_path / "new.csv").write_text("temp_f\n31\n60.5\n", encoding="utf-8")
    assert challenger.predict(tmp_path / "new.csv") == pytest.approx(challenger.predict([31, 60.5]))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"body_mass_g": 4000, "species": "Emperor"}, "no 'Emperor'"),
        ({"body_mass_g": "heavy", "species": "Adelie"}, "row 1 has 'heavy'"),
        ({"body_mass_g": ["4 kg", "5 kg"], "species": "Adelie"}, "is in kg"),
        ({"species": "Adelie"}, "no column 'body_mass_g'"),
        ([1, 2, 3], "one value for each of 'body_mass_g' and 'species'"),
    ],
)
def test_new_rows_that_do_not_fit(penguins, rows, message):
    with pytest.raises(ValueError, match=message):
        penguins.predict(rows)


def test_the_table_in_both_forms(challenger):
    assert challenger.odds_ratios[1] == pytest.approx(0.7928, abs=1e-4)
    assert challenger.intervals[1] == pytest.approx([0.6413, 0.9802], abs=1e-4)
    for shown in str(challenger), challenger._repr_html_():
        for part in "15.0429", "-0.232163", "0.7928", "0.6413 to 0.980", "counts as 1", "23 rows":
            assert part in shown


def test_the_files_words_stay_text(tmp_path):
    name = r"<b>$\nonsense$"
    content = CHALLENGER.read_text(encoding="utf-8").replace("temp_f", name)
    (tmp_path / "odd.csv").write_text(content, encoding="utf-8")
    for features in [name], [name, "pressure_psi"]:
        result = fit_file(tmp_path / "odd.csv", "damage", features)
        assert "<b>" not in result._repr_html_()
        assert "&lt;b&gt;" in result._repr_html_()
        result.plot(Figure().subplots()).figure.savefig(io.BytesIO())


def test_the_plots_show_the_fit(challenger, penguins):
    x, p = challenger.plot(Figure().subplots()).lines[0].get_data()
    np.testing.assert_allclose(p, challenger.predict(x))
    ax = penguins.plot(Figure().subplots())
    assert [label.get_text() for label in ax.get_yticklabels()] == [
        "body_mass_g: +800",
        "species: Chinstrap vs Adelie",
        "species: Gentoo vs Adelie",
    ]
    np.testing.assert_allclose(
        10 ** ax.lines[1].get_xdata(), penguins.odds_ratios[1:] ** [800, 1, 1]
    )


def test_the_command_prints_the_same_table_even_to_an_ascii_terminal(tmp_path, monkeypatch):
    file = tmp_path / "penguins.csv"
    file.write_bytes(PENGUINS.read_bytes().replace(b"Adelie", "Adélie".encode()))
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())
    words = (
        "--outcome sex --features species body_mass_g --positive female --baseline species Gentoo"
    )
    options = parser.parse_args(["fit", str(file), *words.split()])
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    options.run(options)
    sys.stdout.seek(0)
    expected = fit_file(
        file, "sex", ["species", "body_mass_g"], positive="female", baselines={"species": "Gentoo"}
    )
    assert sys.stdout.read() == str(expected).replace("é", r"\xe9") + "\n"


def test_importing_the_book_loads_no_file_reader():
    code = "import logitbook, logitbook.fitting.command, sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {
        "pandas",
        "chardet",
        "python_calamine",
        "scipy",
        "matplotlib",
        "ipywidgets",
    }


def test_the_report_opens_with_how_each_column_was_read(penguins):
    assert str(penguins).splitlines()[:4] == [
        "penguins.csv: utf-8 text, separated by commas, with its names in row 1. "
        "It has 344 rows of data.",
        "  sex: categories, 'female' (165) and 'male' (168); 11 gaps.",
        "  body_mass_g: numbers, from 2700 to 6300; 2 gaps.",
        "  species: categories, 'Adelie' (152), 'Chinstrap' (68) and 'Gentoo' (124); no gaps.",
    ]
    assert penguins._repr_html_().index("2 gaps") < penguins._repr_html_().index("<table")


def test_the_table_is_a_dict_of_columns(penguins):
    for table in read_table(PENGUINS), penguins.table:
        np.testing.assert_equal(dict(table), datasets.penguins())
    assert list(read_table(PENGUINS, ["SEX"])) == ["SEX"]


def test_a_column_in_doubt_raises_its_question_only_for_those_who_want_it():
    file = Path(__file__).with_name("files") / "na_region.csv"
    table = fit_file(file, "y", ["x"]).table
    assert list(table) == ["x", "y"]
    for wanting in lambda: table["g"], lambda: read_table(file):
        with pytest.raises(ValueError, match="missing value or a category"):
            wanting()


def test_new_rows_are_read_as_the_fitted_ones_were():
    files = Path(__file__).with_name("files")
    coded = fit_file(files / "sentinel.csv", "y", ["x"], gaps=["-999"])
    assert np.isnan(coded.predict([-999, 5])).tolist() == [True, False]
    assert np.isnan(coded.predict(np.ma.masked_equal([3, 5], 3))).tolist() == [True, False]
    for name, options in [
        ("na_region", {"gaps": []}),
        ("genotype", {"kinds": {"g": "categories"}}),
    ]:
        result = fit_file(files / f"{name}.csv", "y", **options)
        p = result.predict(files / f"{name}.csv")
        assert np.sum(np.log(np.abs(1 - result.table["y"] - p))) == pytest.approx(result.loglik)


def test_help_can_show_the_arguments(challenger):
    assert "outcome" in inspect.signature(fit_file).parameters
    assert "ax" in inspect.signature(challenger.plot).parameters
