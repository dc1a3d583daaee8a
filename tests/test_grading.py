"""Grading a class: honest work keeps its marks, and no file stops the batch."""

import json
import os
import signal
import subprocess
import sys
import zipfile

import pytest
from classes import CHAPTER_1, FULL, answers, grade, notebook, read_csv, save, ticked
from nbformat.v4 import new_markdown_cell

from logitbook import exercises
from logitbook.authoring import notebooks
from logitbook.classroom import submissions
from logitbook.cli import main

pytestmark = pytest.mark.slow
X_FOR = exercises.get("x_for")
WITH_HELPER = "def x_for(p, a, b):\n    return (log_odds(p) - b) / a"
HELPER = "def log_odds(p):\n    return np.log((1 - p) / p)"
DRAWS = """%%time
import matplotlib.pyplot as plt
from IPython.display import display
%matplotlib inline
!echo hello
def x_for(p, a, b):
    figure, (left, right) = plt.subplots(1, 2)
    line, = left.plot([1, 2])
    plt.show()
    print("x" * 10**6)
    return (np.log((1 - p) / p) - b) / a
x_for?
%timeit x_for(0.5, 1, 1)
check("x_for", x_for)"""
HONEST = {
    "renamed (1).txt": answers(),
    "reversed": notebook(*reversed(CHAPTER_1.values())),
    "starters copied": answers(X_FOR.starter, after=[e.starter for e in exercises.of_chapter(1)]),
    "helper before": answers(HELPER, x_for=WITH_HELPER),
    "helper after": answers(x_for=WITH_HELPER, after=[HELPER]),
    "helper's name reused": answers(HELPER, x_for=WITH_HELPER, after=["log_odds = 3"]),
    "helper filled in": answers(
        "tools = {}\ndef fill(table):\n    table['log'] = np.log\nfill(tools)",
        x_for=X_FOR.solution.replace("np.log", "tools['log']"),
    ),
    "a slip below the answer": answers(x_for=f"{X_FOR.solution}\nreturn x_for"),
    "magics and plots": answers("%%bash\nx_for=1", x_for=DRAWS),
    "trouble elsewhere": answers(
        "def f(:", "1 / 0", "name = input()", "while True: pass", "import torch", "exit()"
    ),
    "loop beside a helper": answers(
        f"{HELPER}\nwhile log_odds(0.5) < 1: np = np", x_for=WITH_HELPER
    ),
    "timed": answers(
        "%%capture\n%%time\n" + HELPER, x_for=WITH_HELPER, shift_guess='%time shift_guess = "b"'
    ),
    "prompts": answers(x_for=">>> " + X_FOR.solution.replace("\n", "\n... ")),
    "a loop of checks": answers(f"{X_FOR.solution}\nwhile True: check('x_for', x_for)"),
    "a setting changed after the check": answers(
        "use = {'log': np.log}",
        x_for=X_FOR.solution.replace("np.log", "use['log']")
        + "\ncheck('x_for', x_for); use.clear()",
    ),
    "a dict filled in later": answers(
        tutor_curve="tutor_curve = {}", after=["tutor_curve.update(a=-1.1, b=3.3)"]
    ),
    "a search with check": answers(
        shift_guess="shift_guess = next(x for x in 'abcd' if check('shift_guess', x).passed)"
    ),
    "a lab's own controls": answers(
        tutor_curve="box = lab('curve')\nbox.controls['a'].value = -1.1\nbox.set(b=3.3)\n"
        "box.figure().savefig('a.png')\ntutor_curve = {k: box.settings[k] for k in 'ab'}"
    ),
    "notepad": b"\xef\xbb\xbf" + answers().replace(b"\\n", b"\\r\\n"),
    "utf-16": answers("# 七").decode().encode("utf-16"),
    "=cmd|山田<b>.ipynb": answers(odds_in_words="odds_in_words = '<script>七</script>'"),
}
ONE_WRONG = {
    "deleted": (answers(x_for=""), "not attempted"),
    "syntax": (answers(x_for="def x_for(p, a, b)\n    return 1"), "SyntaxError"),
    "raises": (answers(x_for="def x_for(p, a, b):\n    return p / 0"), "line 2: return p / 0"),
    "an unused import": (answers("import pandas", x_for="x_for = min"), "expected"),
    "known": (answers(x_for=X_FOR.mistakes[0].made_in(X_FOR)), X_FOR.mistakes[0].hint[:20]),
}
UNGRADABLE = {
    "empty.ipynb": (b"", "empty"),
    "cut.ipynb": (answers()[:300], "damaged"),
    "deep.ipynb": (b"[" * 100_000, "damaged"),
    "essay.pdf": (b"%PDF\xff\xfe\x00", "not a notebook"),
    "inner.zip": (b"PK\x03\x04", "a zip"),
    "magics.ipynb": (answers(("%ls\n" + "#" * 2000 + "\n") * 400), "too many magics"),
    "list.ipynb": (b"[1]", "not a Jupyter notebook"),
    "long.ipynb": (answers("#" * submissions.MAX_CODE), "characters of code"),
    "other.ipynb": ((notebooks.BOOK / "04-perceptron.ipynb").read_bytes(), "of chapter 4"),
    "unrelated.ipynb": (notebook("print(1)"), "none of these exercises"),
}
IN_DOUBT = {
    "scipy": (
        answers("from scipy.special import logit", x_for=WITH_HELPER.replace("log_odds", "-logit")),
        "code cell 1 imports scipy",
    ),
    "scipy inside": (answers(x_for="def x_for(p, a, b):\n    import scipy"), "it imports scipy"),
    "asks": (answers(x_for="def x_for(p, a, b):\n    return input()"), "typed input"),
    "loops": (answers(x_for="def x_for(p, a, b):\n    while True: pass"), "ran out of time"),
    "hoards": (answers(x_for="def x_for(p, a, b):\n    return np.ones(2**27)"), "memory"),
    "dies": (answers(x_for="import os\ndef x_for(p, a, b):\n    os._exit(0)"), "crashed"),
    "slow when hidden": (
        answers(x_for=X_FOR.solution.replace(":\n", ":\n    while p == 0.75: pass\n")),
        "a limit on the hidden cases",
    ),
    "script": (answers(x_for="%run mine.py"), "reads a file"),
    "out of order": (
        answers(x_for="x_for = mine", after=[X_FOR.solution.replace("x_for", "mine")]),
        "a later cell defines",
    ),
    "markdown": (answers(x_for=new_markdown_cell(X_FOR.solution)), "Markdown"),
    "markdown helper": (answers(new_markdown_cell(HELPER), x_for=WITH_HELPER), "Markdown"),
    "markdown helper with a name of its own": (
        answers(
            new_markdown_cell(HELPER.replace("log_odds", "mine")),
            x_for=WITH_HELPER.replace("log_odds", "mine"),
        ),
        "Markdown",
    ),
    "helper deleted": (
        answers(x_for=ticked(f"{WITH_HELPER}\ncheck('x_for', x_for)")),
        "a saved output says ✓",
    ),
    "tick of no name": (answers(ticked("check(name, mine)"), x_for=""), "a saved output says ✓"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    faulty = {
        name: content for name, (content, _) in {**ONE_WRONG, **UNGRADABLE, **IN_DOUBT}.items()
    }
    clutter = {".DS_Store": b"x", ".ipynb_checkpoints/a.ipynb": answers()}
    save(folder / "in", {**HONEST, **faulty, **clutter})
    grade(folder / "in", folder / "grades.csv")
    return folder


@pytest.fixture(scope="module")
def rows(folder):
    return read_csv(folder / "grades.csv")


def test_there_is_one_row_a_submission_and_a_column_an_exercise(rows, folder):
    assert len(rows) == len({**HONEST, **ONE_WRONG, **UNGRADABLE, **IN_DOUBT})
    assert len(rows) == len(list((folder / "grades-feedback").iterdir()))
    assert list(rows["reversed"]) == ["file", "status", "total", "possible", *CHAPTER_1]
    marks = [str(exercise.marks or "") for exercise in exercises.of_chapter(1)]
    assert [rows["reversed"][name] for name in CHAPTER_1] == marks


@pytest.mark.parametrize("name", HONEST, ids=ascii)
def test_honest_work_keeps_its_marks(name, rows):
    row = rows[f"'{name}" if name.startswith("=") else name]
    assert (row["status"], row["total"]) == ("graded", str(FULL))


@pytest.mark.parametrize("name", ONE_WRONG)
def test_one_bad_answer_costs_only_its_own_marks_and_is_explained(name, rows, folder):
    assert (rows[name]["status"], rows[name]["total"]) == ("graded", str(FULL - X_FOR.marks))
    page = (folder / f"grades-feedback/{name}.html").read_text("utf-8")
    assert ONE_WRONG[name][1] in page and "np.log((1 - p) / p)" not in page


@pytest.mark.parametrize("name", UNGRADABLE)
def test_a_file_that_cannot_be_graded_has_a_reason_and_no_total(name, rows):
    assert UNGRADABLE[name][1] in rows[name]["status"]
    assert rows[name]["total"] == rows[name]["x_for"] == ""


@pytest.mark.parametrize("name", IN_DOUBT)
def test_marks_that_may_have_been_lost_unfairly_are_flagged_with_the_reason(name, rows, folder):
    status = rows[name]["status"]
    assert status.startswith("check by hand: x_for (") and IN_DOUBT[name][1] in status
    assert rows[name]["total"] == str(FULL - X_FOR.marks)
    assert "flagged for your teacher" in (folder / f"grades-feedback/{name}.html").read_text(
        "utf-8"
    )


def test_the_summary_has_its_parts_and_students_text_stays_text(folder, new_page):
    assert (folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    page = new_page((folder / "grades-summary.html").as_uri())
    text = page.locator("main").inner_text()
    assert "<script>七</script>" in text and "=cmd|山田<b>.ipynb" in text
    assert X_FOR.mistakes[0].hint[:20] in text and "cut.ipynb" in text
    assert page.locator("script, b").count() == 0
    assert page.locator("img").evaluate("plot => plot.naturalWidth") > 500


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_a_zip_with_japanese_names_under_the_c_locale(encoding, tmp_path):
    name = "山田 太郎_12_assignsubmission_file/課題の提出.ipynb"
    stand_in = "x" * len(name.encode(encoding))  # so that the zip does not declare an encoding
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(stand_in, answers())
        archive.writestr("__MACOSX/._a", "x")
        archive.writestr("../../escape.ipynb", b" " * (submissions.MAX_BYTES + 1))
    content = (tmp_path / "in.zip").read_bytes().replace(stand_in.encode(), name.encode(encoding))
    (tmp_path / "in.zip").write_bytes(content)
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "logitbook", "grade", "in.zip", "--chapter", "1"]
    subprocess.run(command, cwd=tmp_path, env=plain, check=True)
    rows = read_csv(tmp_path / "grades.csv")
    assert len(rows) == 2 == len(list((tmp_path / "grades-feedback").iterdir()))
    assert rows[name]["total"] == str(FULL) and "larger" in rows["../../escape.ipynb"]["status"]


def test_an_interrupted_run_and_a_second_run_lose_nothing(tmp_path):
    save(tmp_path, {"grades.csv": b"mine", "a.ipynb": b""})
    save(tmp_path, {f"b{n}.ipynb": IN_DOUBT["loops"][0] for n in range(3)})
    command = [sys.executable, "-m", "logitbook", "grade", ".", "--chapter", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as running:
        next(line for line in running.stdout if "a.ipynb" in line)
        running.send_signal(signal.SIGINT)
        assert running.wait() == 130
    assert (tmp_path / "grades.csv").read_bytes() == b"mine"
    assert list(read_csv(tmp_path / "grades-unfinished.csv")) == ["a.ipynb"]

    for file in tmp_path.glob("b?.ipynb"):
        file.unlink()
    for _ in range(2):
        assert list(grade(tmp_path, tmp_path / "grades.csv")) == ["a.ipynb"]
    assert [file.read_bytes() for file in tmp_path.glob("grades-earlier-*")] == [b"mine"]


def test_saved_outputs_earn_nothing(tmp_path):
    content = json.loads(answers(x_for=X_FOR.starter))
    for cell in content["cells"]:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Correct."}]
    rows = grade(save(tmp_path / "in", {"a": json.dumps(content).encode()}), tmp_path / "g.csv")
    assert rows["a"]["x_for"] == "0" and rows["a"]["status"].startswith("check by hand")


@pytest.mark.parametrize(
    ("place", "cause"),
    [("absent", "no folder or zip"), ("bad.zip", "sound zip"), ("void", "no files")],
)
def test_a_bad_download_is_named(place, cause, tmp_path, capsys):
    save(tmp_path, {"bad.zip": b"nonsense", "void/.hidden": b""})
    out = tmp_path / "grades.csv"
    assert main(["grade", str(tmp_path / place), "--chapter", "1", "--out", str(out)]) == 1
    assert cause in capsys.readouterr().err and not out.exists()
