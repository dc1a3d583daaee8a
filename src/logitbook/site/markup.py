"""What stands in a page for a lab and for an exercise, as MyST Markdown."""

import json
import math
from typing import Any

from logitbook.authoring import exercise_cells
from logitbook.core.html_tags import Html, tag
from logitbook.exercises import Exercise, Explain, Predict
from logitbook.labs.engine import Choice, Lab, Slider, Toggle, markup
from logitbook.labs.engine.controls import Control
from logitbook.labs.engine.player import message

STILL = (
    "This picture is still. It moves when JavaScript is on and the book comes from a web "
    "server, not a file:// address: run “logitbook serve”."
)


def raw(html: str) -> str:
    """HTML that the site's search leaves out."""
    line = html.replace("\n", "&#10;")  # so that no text in it can close the block
    return f"`````{{container}} no-search\n````{{raw}} html\n{line}\n````\n`````"


def _control(lab: Lab, control: Control, value: Any, is_folded: bool) -> Html:
    common: dict[str, Any] = {"name": control.name, "id": f"{lab.name}-{control.name}"}
    label = tag("label", control.label, for_=common["id"])
    if isinstance(control, Slider):
        position = math.log10 if control.log else float
        whole = 1 if control.whole else "any"
        slider = tag(
            "input",
            type="range",
            min=position(control.low),
            max=position(control.high),
            value=position(value),
            step="any" if control.log else whole,
            data_log=control.log,
            aria_label=f"{control.label}, slider",
        )
        limits = {"min": control.low, "max": control.high, "step": whole, "required": True}
        text = str(value).removesuffix(".0")
        # Wide enough for what the slider gives, so that the box keeps still during a drag.
        longest = 10 if control.log and control.low < 0.001 else 6
        size = f"min-width: {longest}ch; width: {len(text)}ch"
        parts = [
            label,
            slider,
            tag("input", type="number", value=text, style=size, **limits, **common),
        ]
    elif isinstance(control, Toggle):
        parts = [tag("input", type="checkbox", checked=value, **common), label]
    elif isinstance(control, Choice):
        options = [
            tag("option", text, value=option, selected=option == value)
            for option, text in control.options.items()
        ]
        parts = [label, tag("select", options, **common)]
    else:
        text = f"\n{value}"  # HTML drops a text area's first line break
        parts = [label, tag("textarea", text, rows=3, **common)]
    kind = f"lab-{type(control).__name__.lower()}"
    return tag("div", parts, class_=f"lab-control {kind}{' lab-folded' * is_folded}")


def lab_markup(lab: Lab, simple: bool, /, **changes: Any) -> str:
    start = lab.settings(**changes)
    first = message(lab, start, lab.at(**start))
    folded = markup.folded(lab, simple)
    fields = [_control(lab, c, start[c.name], c.name in folded) for c in lab.controls]
    foot = [
        tag("div", STILL, class_="lab-status", role="status"),
        markup.button("Try again", "retry", hidden=True),
    ]
    controls = tag("form", fields, class_="lab-controls", autocomplete="off")
    return raw(
        tag(
            "div",
            markup.figure(lab, first, simple, controls, [markup.button("Copy link", "link")]),
            tag("div", foot, class_="lab-foot"),
            class_="lab",
            id=f"lab-{lab.name}",
            role="group",
            aria_label=f"Lab: {lab.title}",
            data_lab=lab.name,
            data_state="static",
            data_defaults=json.dumps(lab.settings()),
            data_algorithm=lab.algorithm and lab.algorithm.__name__,
        )
    )


def _answer_box(exercise: Exercise) -> list[str]:
    """With no autocomplete, or Back would put an older answer into it."""
    if isinstance(exercise, Predict):
        radio = {"type": "radio", "name": exercise.name, "autocomplete": "off"}
        options = [
            f"<label>{tag('input', value=letter, **radio)}<span>**{letter}.** {text}</span></label>"
            for letter, text in exercise.options.items()
        ]
        return [
            '<div class="answer" role="radiogroup" aria-label="Your answer">',
            *options,
            "</div>",
        ]
    if isinstance(exercise, Explain):
        words = {"aria_label": "Your answer", "placeholder": "Your answer"}
        box = tag("textarea", rows=3, autocomplete="off", **words)
        return [tag("div", box, class_="answer")]
    return ['<div class="answer">', f"```python\n{exercise.starter}\n```", "</div>"]


def exercise_markup(exercise: Exercise) -> str:
    title = [
        exercise_cells.heading(exercise, exercise_cells.number(exercise)),
        " ",
        tag("small", exercise_cells.worth(exercise)),
    ]
    opening = tag(
        "div",
        tag("p", title, class_="exercise-title"),
        class_="exercise",
        id=f"exercise-{exercise.name}",
        data_exercise=exercise.name,
        data_kind=exercise.kind,
    ).removesuffix("</div>")
    # Each hint opens inside the one before. A template keeps the words out of search excerpts.
    hints = [
        part
        for number, hint in enumerate(exercise.hints, 1)
        for part in [f"<details><summary>Hint {number}</summary>", hint]
    ]
    label = "Model answer" if isinstance(exercise, Explain) else "Solution"
    blocks = [
        opening,
        exercise.prompt,
        *_answer_box(exercise),
        "`````{container} no-search exercise-help",
        *hints,
        "</details>" * len(exercise.hints),
        f'<details class="solution"><summary>{label}</summary><template>',
        exercise.worked_solution,
        "</template></details>",
        "`````",
        "</div>",
    ]
    return "\n\n".join(blocks)


def top_bar(notebook: str | None) -> str:
    """The page's script fills the empty parts. Only a chapter has a `notebook`."""
    link = tag("a", "Download this chapter as a notebook", href=notebook, download=True)
    chapter = tag("p", link, tag("span", class_="chapter-progress"), class_="chapter-bar")
    return raw((chapter if notebook else "") + tag("div", class_="work-bar"))
