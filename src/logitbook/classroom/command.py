"""`logitbook handouts`, `grade` and `gradebook`."""

import argparse
import shutil
from pathlib import Path


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    private = "a Python file of your own exercises, in place of the chapter's"

    handouts = commands.add_parser("handouts", help="write notebooks for students and the teacher")
    handouts.add_argument("folder", type=Path, metavar="DIR")
    handouts.add_argument(
        "--chapter", type=int, nargs="+", action="extend", metavar="N", help="default: all"
    )
    handouts.add_argument("--private", type=Path, metavar="FILE", help=private)
    handouts.set_defaults(run=_handouts)

    grade = commands.add_parser("grade", help="mark a folder or a zip of notebooks, in a sandbox")
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS")
    grade.add_argument("--chapter", type=int, required=True, metavar="N")
    grade.add_argument("--out", type=Path, default=Path("grades.csv"), help="default: grades.csv")
    grade.add_argument("--private", type=Path, metavar="FILE", help=private)
    grade.add_argument(
        "--time-limit",
        type=int,
        default=10,
        metavar="SECONDS",
        help="a statement or an answer; default: 10",
    )
    grade.set_defaults(run=_grade)

    book = commands.add_parser("gradebook", help="fill marks into a Canvas or Moodle export")
    book.add_argument("grades", type=Path, metavar="GRADES", help="as `grade` wrote it")
    book.add_argument("export", type=Path, metavar="EXPORT", help="the exported CSV file")
    book.add_argument("--column", default="", metavar="NAME", help="the assignment's column")
    book.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new file")
    book.add_argument("--out-of", type=float, metavar="MARKS", help="scale the marks to this")
    book.set_defaults(run=_gradebook)


def _handouts(options: argparse.Namespace) -> None:
    from logitbook import exercises
    from logitbook.classroom import assignment, handouts

    if options.private and len(options.chapter or []) != 1:
        raise ValueError("--private needs one --chapter, whose labs and title the handout takes.")
    chapters = options.chapter or exercises.chapters()
    for each in [assignment.load(number, options.private) for number in chapters]:
        for file in handouts.write(each, options.folder):
            print(f"Kept your edited {file}. Move it away to get a new one.")
    example = options.folder / assignment.EXAMPLE.name
    if not example.exists():
        shutil.copyfile(assignment.EXAMPLE, example)
    print(f"Give out {options.folder / 'student'}. Keep {options.folder / 'teacher'} to yourself.")


def _grade(options: argparse.Namespace) -> None:
    from logitbook.classroom import assignment, grading

    task = assignment.load(options.chapter, options.private)
    grading.grade(options.submissions, task, options.out, options.time_limit)


def _gradebook(options: argparse.Namespace) -> None:
    from logitbook.classroom.gradebook import fill

    for note in fill(options.grades, options.export, options.column, options.out, options.out_of):
        print("".join(filter(str.isprintable, note)))
