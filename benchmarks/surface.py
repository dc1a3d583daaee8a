"""A 100 × 100 error surface"""

import timeit

import numpy as np

from benchmarks.shared import ratio, spread, table
from logitbook import datasets
from logitbook.authoring import notebooks
from logitbook.curves import error_surface, squared_error


def main() -> None:
    chapter = notebooks.read(notebooks.BOOK / "02-surface.ipynb")
    loop = next(cell.source for cell in chapter.cells if "for row, b in" in cell.source)
    grid = np.meshgrid(*[np.linspace(-10, 10, 100)] * 2)
    rows = []
    for name, (x, y) in [
        ("ten points", datasets.ten_points()),
        ("hours", datasets.hours_of_study()),
    ]:
        names = {"np": np, "x": x, "y": y, "grid": grid}
        names |= {"squared_error": squared_error, "error_surface": error_surface}
        slow, quick = (
            [1000 * seconds for seconds in timeit.repeat(code, number=1, repeat=40, globals=names)]
            for code in [loop, "error_surface(x, y, *grid)"]
        )
        rows.append([name, spread(slow), spread(quick), ratio(slow, quick)])
    table(["Data", "chapter 2's loops, ms", "`error_surface`, ms", "×"], rows)
