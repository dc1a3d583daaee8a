"""Adding a lab or an exercise as the manual says, and the message for each slip on the way."""

import dataclasses
import os
import shutil
import subprocess
import sys

import hosts
import nbformat
import pytest
from manual import examples, run_examples
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from logitbook import exercises, labs
from logitbook.authoring import lab_calls, notebooks, slips
from logitbook.checker.judging import judge
from logitbook.checker.observing import observe
from logitbook.core import PACKAGE

LAB_SOURCE = examples("authoring.md", "python")[0]
MADE = run_examples("authoring.md")
ODDS, ODDS_OF = MADE["LAB"], MADE["ODDS_OF"]


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("lab('descent')", {}),
        ('# The "plateau".\nlab(\n    "descent",\n    a0=5,  # far\n)\n', {"a0": 5}),
        ("logitbook.lab(name='descent', dataset='hours')", {"dataset": "hours"}),
        ("lab('descent', a0=-1 / 4, **{'b0': np.sqrt(4)})", {"a0": -0.25, "b0": 2}),
        ("lab('descent', algorithm=descent_step, steps=np.int64(3))", {"steps": 3}),
    ],
)
def test_a_labs_call_is_read_however_it_is_written(source, changes):
    assert notebooks.role(new_code_cell(source)) == "lab"
    assert lab_calls.read(source) == lab_calls.LabCall(labs.get("descent"), changes)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["lab('decent')"], "no lab called 'decent'"),
        (["lab('descent', a=1)"], "no control 'a'"),
        (["lab('descent', a0=11)"], "a0 must be a number from -10 to 10"),
        (["lab('descent', a0=start)"], "write out the value of start"),
        (["lab('descent', lambda *_: (0, 0))"], "the book's algorithm"),
        (["lab('descent', data=([9], [1]))"], "must lie on them"),
        (["box = lab('descent')\nbox"], "a cell of its own"),
        (["lab('descent')", "lab('descent', a0=5)"], "the descent lab 2 times"),
        (["""[it](01-sigmoid.ipynb "lab('descent')")"""], "not in 01-sigmoid.ipynb"),
        (["""[it](03-descent.ipynb 'lab("descent", a=1)')"""], "no control 'a'"),
    ],
)
def test_a_call_that_the_site_cannot_honour_is_named(cells, cause):
    made = [(new_markdown_cell if cell[0] == "[" else new_code_cell)(cell) for cell in cells]
    with pytest.raises(ValueError, match=cause):
        slips.check_labs(new_notebook(cells=made), notebooks.BOOK / "new.ipynb")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("frame(p: float)", "frame(q: float)", "`frame` must take p"),
        ('Slider("p"', 'Slider("v"', "'v' is taken"),
        ("0.9, 0.75)", "0.9, 0.95)", "p must be a number from 0 to 0.9, not 0.95"),
        ("0.9, 0.75)", "0.9, 0.75, log=True)", "slider p is logarithmic"),
        ('{"p": 0.5}', '{"q": 0.5}', "no control 'q'"),
        ("frame=frame", 'frame=frame, play="p"', "`play` must name a slider of whole numbers"),
        ("frame=frame", 'frame=frame, scene="p"', "`scene` must name a Choice"),
        ("[PANEL]", '{"one": [PANEL]}', "`scene` must name a Choice"),
        ("backdrop=draw_curve", 'drag=("p", "q")', "drags 'q'"),
        ("backdrop=draw_curve", 'toggles={"p": 0}', "toggles 'p'"),
        ("frame=frame", 'frame=frame, folded=["q"]', "folds or takes its points from 'q'"),
        ("0, 10),", '1, 10, "log"),', "'odds' needs `ticks`"),
        ("0, 10),", '0, 10, "log", [1]),', "cannot be log from 0 to 10"),
        ("0, 10),", '0, 10, "logit"),', "has the scale 'logit'"),
        ('{"odds": [Points', '{"odd": [Points', r"marks for \['odd'\]"),
        ('{"odds": odds}', "{}", r"readouts for \[\]"),
        ("Points(p, odds)", 'Points(p, odds, marker="*")', r"no marker '\*'"),
        ("return Frame", "Frame", "must end with a Frame"),
    ],
)
def test_a_slip_in_a_lab_is_named(old, new, cause):
    assert old in LAB_SOURCE
    made = {}
    with pytest.raises(ValueError, match=cause):
        exec(LAB_SOURCE.replace(old, new), made)
        made["LAB"].at()


def test_a_lab_that_is_not_named_as_its_file_is_refused(monkeypatch):
    labs.get("curve")
    monkeypatch.setattr("logitbook.labs.curve.LAB", ODDS)
    with pytest.raises(ValueError, match=r'curve\.py must define LAB = Lab\("curve"'):
        labs.get("curve")


@pytest.mark.parametrize(
    ("exercise", "changes", "cause"),
    [
        (ODDS_OF, {"name": "x_for"}, "x_for is taken"),
        (ODDS_OF, {"name": "sigmoid"}, "sigmoid is taken"),
        *[
            (ODDS_OF, {field: ()}, f"odds_of needs `{field}`")
            for field in ["hints", "hidden", "mistakes", "also_right"]
        ],
        (ODDS_OF, {"explanation": ""}, "odds_of needs `explanation`"),
        (ODDS_OF, {"hints": "One."}, "must be a list"),
        (ODDS_OF, {"cases": "wins=1, games=2"}, "are lists"),
        (
            ODDS_OF,
            {"cases": ["1, 2"]},
            'odds_of: The case "1, 2" must be arguments with their names',
        ),
        (ODDS_OF, {"cases": ["wins=one, games=2"]}, "name 'one' is not defined"),
        (ODDS_OF, {"cases": ["wins=1, game=2"]}, "gives game, which its starter does not take"),
        (ODDS_OF, {"hidden": ["games=2"]}, "would pass games as argument 1"),
        (ODDS_OF, {"hidden": ["games=2, win=1"]}, "would pass games as argument 1"),
        (ODDS_OF, {"hidden": ["**dict(games=2, wins=1)"]}, "would pass games as argument 1"),
        (ODDS_OF, {"hidden": ["wins=2, games=2"]}, "raises ZeroDivisionError"),
        (ODDS_OF, {"starter": "def odds(wins, games): ..."}, "starter of odds_of must run, and"),
        (ODDS_OF, {"solution": "def odds_of(:"}, "solution of odds_of must run"),
        (ODDS_OF, {"starter": "def odds_of(games, wins): ..."}, "but its solution"),
        (exercises.get("quick_rates"), {"goals": [("loss", "<", 1)]}, r"one of \['a', 'b', 'err"),
        (exercises.get("quick_rates"), {"goals": [("error", "=<", 1)]}, "one of \\['<'"),
        (exercises.get("quick_rates"), {"fixed": {"alpha": 1}}, "alpha is in both"),
        (exercises.get("quick_rates"), {"example": {"rate": 1}}, "no control 'rate'"),
        (exercises.get("quick_rates"), {"also_right": {}}, "needs `also_right`"),
    ],
)
def test_a_slip_in_an_exercise_is_named(exercise, changes, cause, monkeypatch):
    with pytest.raises(ValueError, match=cause):
        slipped = dataclasses.replace(exercise, **changes)
        if "name" not in changes:
            monkeypatch.setattr(exercises, "get", lambda _: slipped)
        slips.check_exercise(slipped)


def test_an_exercise_with_no_cell_or_out_of_order_is_named():
    path = notebooks.BOOK / "01-sigmoid.ipynb"
    notebook = notebooks.read(path)
    notebook.cells.reverse()
    with pytest.raises(ValueError, match="but its chapter's EXERCISES are"):
        slips.check_exercises(notebook, path)
    notebook.cells = [cell for cell in notebook.cells if cell.id != "answer-x_for"]
    with pytest.raises(ValueError, match=r'needs a cell that says check\("x_for", x_for\)'):
        slips.check_exercises(notebook, path)


@pytest.mark.parametrize(
    "case",
    [
        "games=10, wins=2",
        "games=(4 +\n 6), wins=len('七,'),",
        "**dict(wins=2, games=10)",
        "won=2, played=10",
    ],
)
def test_arguments_go_by_name_to_the_starters_places_and_are_passed_by_position(case):
    key = dataclasses.replace(ODDS_OF, cases=[case]).key()
    assert key["expected"] == [0.25]
    assert judge(key, observe(key["question"], lambda games, n, /: games / (n - games))).passed


@pytest.mark.slow
def test_the_manuals_lab_and_exercise_need_nothing_more(tmp_path, new_page):
    package = shutil.copytree(PACKAGE, tmp_path / "src/logitbook")
    (package / "labs/odds.py").write_text(LAB_SOURCE, "utf-8")
    # Under a name of its own, in case an author has put the manual's example into the book.
    declared = examples("authoring.md", "python")[1].replace("odds_of", "trial")
    declared += "EXERCISES = [ODDS_OF]"
    (package / "exercises/chapter99.py").write_text(declared, "utf-8")
    shutil.copy(notebooks.ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/99-odds\n")
    (tmp_path / "book").mkdir()
    mail = '\nFREE "money"\n\n````\n</textarea> $1 *now*'
    cells = [
        new_markdown_cell("""# 99. Odds\n\n[Start again](99-odds.ipynb "lab('penalty')")"""),
        new_code_cell("from logitbook import check, hint, lab, solution"),
        new_code_cell("lab('odds', p=1 / 5)"),
        new_code_cell('lab("descent", dataset="hours", alpha=3.14159, steps=7)'),
        new_code_cell("lab('penalty', flip4=True)"),
        new_code_cell(f"lab('spam', mail={mail!r})"),
        new_code_cell("check('trial', trial)"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "book/99-odds.ipynb")
    environment = {**os.environ, "PYTHONPATH": str(package.parent)}
    for command in [["logitbook.authoring.sync"], ["logitbook", "build", tmp_path / "site"]]:
        subprocess.run([sys.executable, "-m", *command], env=environment, check=True)

    with hosts.serving(tmp_path / "site") as address:
        still = new_page(f"{address}book/99-odds.html", java_script_enabled=False)
        hosts.assert_shows(still.locator("[data-lab=odds]"), ODDS, p=0.2)
        page = new_page(still.url)
        for declared, start in [
            (ODDS, {"p": 0.2}),
            (labs.get("descent"), {"dataset": "hours", "alpha": 3.14159, "steps": 7}),
            (labs.get("penalty"), {"flip4": True}),
            (labs.get("spam"), {"mail": mail}),
        ]:
            lab = hosts.live_lab(page, declared.name)
            hosts.move_every_control(lab, declared, hosts.set_on_site, start)
        box = page.locator("[data-exercise=trial]")
        hosts.write(box, ODDS_OF.also_right.replace("odds_of", "trial"))
        box.get_by_role("button", name="Check").click()
        expect(box).to_have_attribute("data-verdict", "passed")
        page.get_by_role("link", name="Start again").click()
        page.wait_for_url("**/*lab=penalty*")
        hosts.assert_shows(hosts.live_lab(page, "penalty"), labs.get("penalty"))
