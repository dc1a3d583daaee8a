"""python -m benchmarks [NAME ...]"""

import importlib
import sys

NAMES = [
    "sliders",
    "points",
    "start",
    "surface",
    "checks",
    "memory",
    "phone",
    "fit",
    "box",
    "grading",
]

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {unknown.pop()}. They are {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    benchmark = importlib.import_module(f"benchmarks.{name}")
    print(f"## {benchmark.__doc__}\n", flush=True)
    benchmark.main()
