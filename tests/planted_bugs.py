"""`make planted`: puts each bug into a copy of the package, and sees that a test notices it."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PICTURES, LABS = "test_pictures.py", "test_what_labs_show.py"
SITE_PIXELS = "test_site_labs.py -k pixels"

# The tests that must fail: the file, a piece of it, and the bug that replaces that piece.
BUGS = {
    "test_fit_files.py tests/test_fit_reading.py tests/test_fit_model.py": [
        ("fitting/columns.py", "for i in used for", "for i in range(len(self.table.names)) for"),
        ("fitting/workbook.py", "rows[top : bottom + 1]", "rows[top:bottom]"),
        ("fitting/text.py", " or (len(marks) == 1 and DECIMAL[marks[0]].search(joined))", " or 1"),
        ("fitting/counts.py", "[failures, successes.values]", "[successes.values, failures]"),
        ("fitting/estimates.py", "0), len(self.coef) - 1)", "0), len(self.coef))"),
        ("inference.py", "+ Z_95**2", "+ 2 * Z_95"),
    ],
    "test_maths_part3.py": [
        ("diagnostics.py", "np.searchsorted(edges, x)", 'np.searchsorted(edges, x, "right")'),
        ("diagnostics.py", "- eta * lam, 0)", "- lam, 0)"),
        ("resampling.py", "phi[~held_out], t[~held_out]", "phi, t"),
        ("resampling.py", "rng.randint(n, size=n)", "rng.randint(n, size=n // 2)"),
        ("interpretation.py", "phi.copy()", "phi"),
    ],
    "test_site_plots.py -k 'limits or lacking'": [
        ("site/plots.py", "np.asarray(value, float)", "value"),
        ("site/plots.py", "if not np.allclose(steps, steps[:1], atol=0)", "if False"),
    ],
    PICTURES: [
        ("labs/engine/axes.py", "1 - self.y.share(y)", "self.y.share(y)"),
        ("labs/engine/axes.py", "(np.arcsinh, np.sinh)", "(np.cbrt, lambda v: v**3)"),
        ("labs/engine/marks.py", "self.values[::-1]", "self.values"),
        ("labs/engine/marks.py", '"origin": "lower"', '"origin": "upper"'),
        ("labs/engine/marks.py", '"left": "start"', '"left": "end"'),
        ("labs/engine/marks.py", "self.scale.colours[band]", "self.scale.colours[-1 - band]"),
        ("labs/engine/colours.py", 'side="right"', 'side="left"'),
        ("labs/engine/markup.py", '"y": top,', '"y": top + 5,'),
        ("labs/engine/shapes.py", "(tail - tip) * (min", "(tip - tail) * (min"),
    ],
    LABS: [
        ("labs/shared/plane_panels.py", "[(1, PINK), (-1, GREEN)]", "[(1, GREEN), (-1, PINK)]"),
        ("labs/shared/plane_panels.py", "w[0] * x + w[1] * y", "w[0] * y + w[1] * x"),
        ("labs/curve.py", "'rises' if a < 0", "'rises' if a > 0"),
        ("labs/descent.py", "START(a[0], b[0])", "START(b[0], a[0])"),
        ("labs/losses.py", "by_squared, by_cross =", "by_cross, by_squared ="),
        ("labs/perceptron.py", "foot + direction", "foot - direction"),
        ("labs/race.py", "Line(numbers, wrong[1])", "Line(numbers, wrong[0])"),
        ("labs/threshold.py", 'count(misses, "miss"', 'count(hits, "miss"'),
        ("labs/spam.py", "PINK if share > 0", "PINK if share < 0"),
    ],
    "test_lab_notes.py": [
        ("labs/shared/runs.py", "ups[-1] + 1", "ups[0] + 1"),
        ("labs/shared/runs.py", "if inside[-1] else", "if inside[0] else"),
        (
            "labs/shared/ground.py",
            "least_bend > 1e-5 and to_bottom <",
            "least_bend > 1e-5 or to_bottom <",
        ),
        ("labs/shared/curve_panels.py", " + ones * zeros / sizes", ""),
        ("labs/features.py", "validation < on_validation + CLEARLY", "validation < 0.5"),
    ],
    "test_lab_points.py": [
        ("labs/shared/landscape.py", "- north * np.sin(turn)", "+ north * np.sin(turn)"),
        ("labs/engine/contours.py", "view.y.at(outlines[:, 1])", "view.y.at(1 - outlines[:, 1])"),
    ],
    SITE_PIXELS: [
        ("labs/engine/lab.css", ".lab-over,", ".lab-marks > * { translate: 0 -60px } .lab-over,"),
    ],
    "test_run.py": [("labs/engine/run.py", "len(new) < count", "len(new) <= count")],
    "test_exercises.py": [
        ("checker/results.py", "len(got) == len(expected) and ", ""),
        ("checker/kinds.py", "self.hidden if hidden else []", "[]"),
    ],
    "test_checker.py": [
        ("checker/judging.py", "FAILED if missed else", "FAILED if len(missed) > 1 else"),
        ("checker/results.py", "(size or 1)", "max(size, 1)"),
        ("checker/checking.py", "answer.__globals__.update(theirs)", "pass"),
        ("checker/ruling_out.py", " or code.co_name in copies", ""),
        ("exercises/__init__.py", "key(hidden=True)", "key()"),
        ("checker/judging.py", '"<": (operator.lt', '"<": (operator.le'),
        ("checker/results.py", "<= slack", "<= 1000 * slack"),
        ("checker/results.py", "return keys and all(", "return all("),
        ("checker/judging.py", 'index >= key["public"]', 'index > key["public"]'),
    ],
    "test_authoring.py -k by_name": [
        ("checker/cases.py", "names.sort(key=parameters.index)", "pass"),
    ],
    "test_editions.py": [
        ("classroom/editions.py", "*IN_FORMAT_1.split(), ", ""),
        ("classroom/reports.py", "result.possible if result.outcomes else ", ""),
    ],
    "test_handouts.py -k private_exercises": [
        ("classroom/marking.py", "hidden.get(exercise, public)", "public"),
    ],
    "test_grading.py -k 'honest or one_bad or one_row'": [
        ("classroom/marking.py", "exercise.marks * self", "2 * bool(exercise.marks) * self"),
        ("classroom/attempts.py", "if self.verdicts[exercise].passed:", "if False:"),
        ("classroom/reports.py", "as_text(result.file)", "result.file"),
    ],
    "test_attempts.py": [
        ("classroom/attempts.py", "if not exercise.last_counts:", "if True:"),
        ("classroom/marking.py", "[*told, *outcome.doubts", "[*outcome.doubts"),
    ],
    "test_site_editing.py -k outlives": [
        ("site/session.py", "list(self.ran), _copy(", "list(self.ran), dict("),
    ],
    "test_gradebook.py": [
        ("classroom/gradebook.py", "total * out_of / possible", "total * possible / out_of"),
        ("classroom/gradebook.py", "len(with_total) > 1", "len(with_total) > 2"),
    ],
    "test_layout.py": [
        ("checker/observing.py", "    items = 0\n", "    import logitbook\n    items = 0\n"),
    ],
}


def fails(tests, folder):
    command = [sys.executable, "-m", "pytest", "-x", "-q", *shlex.split(f"tests/{tests}")]
    environment = {**os.environ, "PYTHONPATH": str(folder / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{tests} did not run.\n{done.stdout}{done.stderr}")
    return done.returncode == 1


def survivors(tests, folder):
    if fails(tests, folder):
        sys.exit(f"{tests} fails with no bug planted.")
    for name, old, new in BUGS[tests]:
        file = folder / "src/logitbook" / name
        source = file.read_text("utf-8")
        file.write_text(source.replace(old, new), "utf-8")
        caught = fails(tests, folder)
        file.write_text(source, "utf-8")
        print(f"{'caught' if caught else 'SURVIVED':8} {name}: {old!r} → {new!r}", flush=True)
        if not caught:
            yield name


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        unwanted = shutil.ignore_patterns(".*", "_build", "__pycache__")
        copy = shutil.copytree(ROOT, Path(temporary, "book"), ignore=unwanted)
        chosen = [tests for tests in BUGS if tests.startswith(tuple(sys.argv[1:]) or "")]
        left = [name for tests in chosen for name in survivors(tests, copy)]
    sys.exit(f"{len(left)} survived." if left else 0)
