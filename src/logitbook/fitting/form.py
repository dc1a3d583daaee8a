"""The box's HTML. A control's `name` is the choice that it sets, for its `data-column` if any."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

from logitbook.core.html_tags import Html, join, tag
from logitbook.fitting import overview
from logitbook.fitting.analysis import Analysis, Choices, Entry
from logitbook.fitting.limits import MAX_BOX_MEGABYTES, MAX_CATEGORIES
from logitbook.fitting.options import KINDS
from logitbook.fitting.report import as_html
from logitbook.fitting.wording import Answer, Doubt, listed

NO_WORDS = "(none)"
SAMPLES: dict[str, tuple[str, Choices]] = {
    "penguins.csv": ("Penguins", {"outcome": "sex"}),
    "challenger.csv": (
        "Challenger",
        {"outcome": "damage", "ticked": {"pressure_psi": False, "n_damaged": False}},
    ),
    "berkeley.csv": ("Admissions, as counts", {"outcome": "admitted", "counts": "count"}),
}


def _button(label: str, **change: Any) -> Html:
    return tag("button", as_html(label), type="button", data_change=json.dumps(change))


def shell(where: str) -> Html:
    """What the box shows before it has a file. `where` says where the file goes."""
    picker = tag("input", type="file", accept=".csv,.tsv,.txt,.xlsx")
    samples = [_button(label, option="sample", value=file) for file, (label, _) in SAMPLES.items()]
    paste = [
        tag("summary", "Paste a table"),
        tag("textarea", rows=5, aria_label="A table, with its row of names", spellcheck="false"),
        tag("button", "Use this table", type="button", class_="fit-paste"),
    ]
    return tag(
        "div",
        tag(
            "label",
            tag("b", "Drop a CSV or xlsx file here, or choose one"),
            picker,
            class_="fit-drop",
        ),
        tag("p", f"Up to {MAX_BOX_MEGABYTES} MB. {where}", class_="fit-quiet"),
        tag("p", "Or try a sample:", samples, class_="fit-line"),
        tag("details", paste),
        tag(
            "p",
            tag("progress", hidden=True, aria_label="Progress"),
            tag("span", role="status"),
            class_="fit-status",
        ),
        tag("div", class_="fit-view"),
        class_="fit-box tex2jax_ignore mathjax_ignore",
        role="group",
        aria_label="Fit your own file",
        data_fit=True,
        data_megabytes=MAX_BOX_MEGABYTES,
    )


def _select(
    label: str, name: str, options: Mapping[str, str], chosen: object, column: str | None = None
) -> Html:
    items = [tag("option", text, value=v, selected=v == chosen) for v, text in options.items()]
    return tag("label", label, tag("select", items, name=name, data_column=column))


def _one_of(values: Iterable[str], none: str | None = None) -> dict[str, str]:
    return ({"": none} if none else {}) | {value: value for value in values}


def _text(label: str, name: str, value: str, hint: str, column: str | None = None) -> Html:
    return tag(
        "label", label, tag("input", name=name, value=value, placeholder=hint, data_column=column)
    )


def _answer(answer: Answer) -> Html:
    value = answer.value
    if answer.option in ("header", "skip"):
        value = str(value).strip("[]")
    label = answer.purpose[0].upper() + answer.purpose[1:]
    return _button(label, option=answer.option, value=value, column=answer.column)


def _problem(problem: ValueError, **attributes: Any) -> Html:
    words, answers = (
        (problem.question, problem.answers) if isinstance(problem, Doubt) else (problem, ())
    )
    buttons = tag("div", map(_answer, answers), class_="fit-line")
    return tag("div", as_html(str(words)), buttons, class_="fit-problem", **attributes)


def _gap_words(words: list[str] | None) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(words or [])
    return NO_WORDS if words == [] else line.getvalue().strip()


def _column(name: str, entry: Entry, found: Analysis, choices: Choices) -> Html:
    def chosen(option: str) -> Any:
        return choices.get(option, {}).get(name)

    role = next((r for r in ["outcome", "counts", "trials"] if choices.get(r) == name), None)
    tick = {"checked": name in found.features, "disabled": bool(role), "data_column": name}
    title = tag("b", as_html(name)), f" (the {role})" * bool(role)
    controls = [
        _select("Kind", "kinds", _one_of(KINDS, "as its cells show"), chosen("kinds"), name),
        _text("Words for a gap", "gaps", _gap_words(chosen("gaps")), "such as NA, -999", name),
    ]
    labels = entry.column and entry.column.labels
    if labels and len(labels) <= MAX_CATEGORIES and not role:
        options = _one_of(labels, "the first")
        controls.append(_select("Baseline", "baselines", options, chosen("baselines"), name))
    summary = tag("summary", "Change", aria_label=f"Change how {name} is read")
    return tag(
        "li",
        tag("label", tag("input", type="checkbox", name="ticked", **tick), title),
        tag("span", ": " * bool(entry.description), as_html(entry.description), " "),
        tag("details", summary, tag("div", controls, class_="fit-line"), data_column=name),
        _problem(entry.problem)
        if entry.problem and not role and name not in found.features
        else "",
    )


def _file_options(found: Analysis, choices: Choices) -> Html:
    marks = {"": "as the file shows", ".": "point (1.5)", ",": "comma (1,5)"}
    columns = _one_of(found.entries, "none")
    sheets = found.table.sheets if found.table else [choices["sheet"]] if "sheet" in choices else []
    controls = [
        _select("Sheet", "sheet", _one_of(sheets, "the one with a table"), choices.get("sheet"))
        if sheets
        else _text("Encoding", "encoding", choices.get("encoding", ""), "such as cp932"),
        _text("Row of names", "header", choices.get("header", ""), "0 for none"),
        _text("Rows to skip", "skip", choices.get("skip", ""), "such as 2, 10-12"),
        _select("Decimal mark", "decimal", marks, choices.get("decimal")),
        _select("Counts of each row's cases", "counts", columns, choices.get("counts")),
        _select(
            "Trials, if the outcome counts successes", "trials", columns, choices.get("trials")
        ),
    ]
    summary = tag("summary", "Change how the file is read")
    return tag("details", summary, tag("div", controls, class_="fit-line"))


def _results(found: Analysis, choices: Choices) -> Html:
    if found.problem:
        return _problem(found.problem, role="alert")
    if not found.fit:
        return tag("p", "Choose the outcome, which is the column to predict.")
    roles = [choices.get(role) for role in ["outcome", "counts", "trials"]]
    idle = [name for name in found.entries if name not in [*found.features, *roles]]
    asked = [name for name in idle if isinstance(found.entries[name].problem, Doubt)]
    words = f"Not among the features: {listed(idle, most=20)}."
    words += f" There is a question above about {listed(asked)}." * bool(asked)
    unused = tag("p", as_html(words), class_="fit-problem" if asked else None) if idle else ""
    return join([unused, found.fit.results_html(), tag("div", class_="fit-plot")])


def view(file: str, found: Analysis, choices: Choices) -> Html:
    if not found.table:
        return join(
            [
                tag("p", tag("b", as_html(file))),
                _results(found, choices),
                _file_options(found, choices),
            ]
        )
    outcome = [
        _select("Outcome", "outcome", _one_of(found.entries, "choose…"), choices.get("outcome"))
    ]
    if "trials" not in choices and (found.fit or "positive" in choices):
        classes = (
            sorted([found.fit.negative, found.fit.positive])
            if found.fit
            else ["", choices["positive"]]
        )
        one = found.fit.positive if found.fit else choices["positive"]
        outcome.append(_select("Counts as 1", "positive", _one_of(classes), one))
    columns = [_column(name, entry, found, choices) for name, entry in found.entries.items()]
    notes = [] if found.fit else found.table.notes
    return join(
        [
            tag(
                "p",
                as_html(
                    " ".join(
                        [
                            overview.heading(found.table),
                            *notes,
                            "The ticked columns are the features.",
                        ]
                    )
                ),
            ),
            tag("ul", columns, class_="fit-columns"),
            _file_options(found, choices),
            tag("div", outcome, class_="fit-line fit-outcome"),
            _results(found, choices),
        ]
    )
