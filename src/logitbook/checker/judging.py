"""The half of the checker that compares an observation with a key, and words the verdict."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from logitbook import labs
from logitbook.checker.observing import Json
from logitbook.core.html_tags import tag

PASSED, FAILED, NOT_ATTEMPTED, WRITTEN = "passed", "failed", "not attempted", "written"
RECORDED = "recorded"
HEADLINES = {
    PASSED: ("✓ Correct.", "#4a9422"),
    FAILED: ("✗ Not yet.", "#dd3333"),
    NOT_ATTEMPTED: ("This exercise is not attempted.", "#888888"),
    RECORDED: ("Recorded. It will be marked when you hand it in.", "#2a7fd4"),
    WRITTEN: ("Written. There is no automatic mark: compare it with the model answer.", "#2a7fd4"),
}
COMPARISONS = {
    "<": (operator.lt, "below"),
    "<=": (operator.le, "at most"),
    "==": (operator.eq, "exactly"),
    ">=": (operator.ge, "at least"),
    ">": (operator.gt, "above"),
}

MAX_ARGUMENTS = 10  # an observation may be forged, to keep the judge busy
HIDDEN_CASE = "It passes the public cases, but not a hidden one."
NO_RETURN = "Your function gives back None. Is a `return` missing? Printing is not returning."
IN_PLACE = (
    "Your function changed its input `{}` in place, so the caller's copy changed too. "
    "Make a new array instead: `v = v + step`, not `v += step` or `v[i] = …`."
)
OVERFLOW = "Something overflowed: exp(z) is too large for a float once z is past 709.78."
NOT_A_NUMBER = (
    "A NaN or an infinity came back. The usual causes are log(0), from a probability that "
    "rounded to exactly 0 or 1, an overflow in exp, and 0 / 0."
)
BROADCAST = (
    "The result has an axis too many. A column of shape (n, 1) against a row of shape (n,) "
    "broadcasts silently to (n, n): check each `.shape`."
)
SUM_FOR_MEAN = "The result is too large by the number of points: that is a sum, not a mean."
SIGN = "The sign is the wrong way round. Is this the other sign convention?"


@dataclass(frozen=True)
class Verdict:
    """`hint` names the mistake, where it is a known one; `detail` shows the evidence."""

    status: str
    hint: str = ""
    detail: str = ""

    @property
    def passed(self) -> bool:
        return self.status == PASSED

    @property
    def headline(self) -> str:
        return f"{HEADLINES[self.status][0]} {self.hint}".strip()

    def __repr__(self) -> str:
        return f"{self.headline}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        parts = self.headline.split("`")
        words = [tag("code", part) if index % 2 else part for index, part in enumerate(parts)]
        detail = tag("pre", self.detail, style="white-space: pre-wrap") if self.detail else ""
        style = f"border-left: 4px solid {HEADLINES[self.status][1]}; padding: 0.2em 0.7em"
        return str(tag("div", tag("div", words), detail, style=style))


def close(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(got, list) and isinstance(expected, list):
        pairs = zip(got, expected, strict=False)
        return len(got) == len(expected) and all(close(*pair, tolerance) for pair in pairs)
    if isinstance(got, dict) and isinstance(expected, dict):
        keys = got.keys() == expected.keys()
        return keys and all(close(got[key], expected[key], tolerance) for key in got)
    if isinstance(got, float) and isinstance(expected, float):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance)
    return bool(got == expected)


def show(value: Any, digits: int = 6) -> str:
    if isinstance(value, list):
        items = [show(item, digits) for item in value[:12]] + ["…"] * (len(value) > 12)
        return f"[{', '.join(items)}]"[:400]
    return f"{value + 0.0:.{digits}g}" if isinstance(value, float) else repr(value)[:400]


def _numbers(value: Any) -> list[float]:
    if isinstance(value, list):
        return [number for item in value for number in _numbers(item)]
    return [value] if isinstance(value, float) else []


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def _alike(call: Json, other: Json, tolerance: float) -> bool:
    if "error" in call or "error" in other:
        return bool(call.get("error", "").split(":")[0] == other.get("error"))
    return close(call["value"], other["value"], tolerance)


def _common_mistake(key: Json, calls: list[Json], index: int) -> str:
    call, expected = calls[index], key["expected"][index]
    if "error" in call:
        if call["error"].startswith("OverflowError"):
            return OVERFLOW
        return NOT_A_NUMBER if "log(" in call["error"] and "ValueError" in call["error"] else ""
    if call["value"] == "...":
        return "Replace the `...` with your result."
    if not all(map(math.isfinite, _numbers(call["value"]))):
        return NOT_A_NUMBER
    if _depth(call["value"]) > _depth(expected) > 0:
        return BROADCAST

    def always(scale: Callable[[Json], list[float]]) -> bool:
        return all(
            any(
                close(_numbers(c["value"]), [n * by for n in _numbers(e)], key["tolerance"])
                for by in scale(c)
            )
            for c, e in zip(calls, key["expected"], strict=True)
            if "value" in c
        )

    if any(_numbers(expected)) and always(lambda _: [-1]):
        return SIGN
    if any(_numbers(expected)) and always(
        lambda c: [n for n in c["lengths"][:MAX_ARGUMENTS] if n > 1]
    ):
        return SUM_FOR_MEAN
    return ""


def _diagnose(key: Json, calls: list[Json], index: int) -> str:
    call = calls[index]
    if "value" in call and call["value"] is None:
        return NO_RETURN
    for mistake in key["mistakes"]:
        pairs = list(zip(calls, mistake["calls"], strict=True))
        # Raising the same kind of error on every case says too little about the cause.
        telling = any("value" in theirs for _, theirs in pairs)
        wrong_here = not close(mistake["calls"][index].get("value"), key["expected"][index], 1e-9)
        if telling and wrong_here and all(_alike(*pair, key["tolerance"]) for pair in pairs):
            return str(mistake["hint"])
    if call.get("changed"):
        return IN_PLACE.format(call["changed"][0])
    return _common_mistake(key, calls, index)


def _judge_function(key: Json, seen: Json) -> Verdict:
    name, cases = key["question"]["name"], key["question"]["cases"]
    if "calls" not in seen:
        return Verdict(FAILED, f"`{name}` should be a function, but it is {show(seen['value'])}.")
    for index, (call, expected) in enumerate(zip(seen["calls"], key["expected"], strict=True)):
        if (
            "error" in call
            or call["changed"]
            or not close(call["value"], expected, key["tolerance"])
        ):
            hint = _diagnose(key, seen["calls"], index)
            if index >= key["public"]:
                return Verdict(FAILED, hint, HIDDEN_CASE)
            got = call.get("error") or show(call["value"], 8)
            detail = f"for:      {name}({cases[index]})\nexpected: {show(expected, 8)}\n"
            return Verdict(FAILED, hint, f"{detail}got:      {got}")
    return Verdict(PASSED)


def _judge_choice(key: Json, seen: Json) -> Verdict:
    letter = str(seen["value"]).strip(" .()").lower()
    if letter not in key["options"]:
        letters = ", ".join(f'"{option}"' for option in key["options"])
        return Verdict(FAILED, f"Answer with one of {letters}, not {show(seen['value'])}.")
    if key["wrong"] is None:
        return Verdict(RECORDED)
    return Verdict(FAILED, key["wrong"][letter]) if letter in key["wrong"] else Verdict(PASSED)


def _judge_settings(key: Json, seen: Json) -> Verdict:
    given = seen["value"]
    if not isinstance(given, dict) or given.keys() != set(key["free"]) or "..." in given.values():
        return Verdict(FAILED, f"Give a value for each of {', '.join(key['free'])}, and no other.")
    try:
        frame = labs.get(key["lab"]).at(**key["fixed"], **given)
    except ValueError as problem:
        return Verdict(FAILED, str(problem))
    met, lines = True, []
    for readout, comparison, target in key["goals"]:
        compare, words = COMPARISONS[comparison]
        met &= bool(compare(frame.readouts[readout], target))
        lines.append(f"{readout}: {frame.readouts[readout]:.6g} (the goal is {words} {target:g})")
    return Verdict(PASSED if met else FAILED, "" if met else frame.note, "\n".join(lines))


def _judge_words(key: Json, seen: Json) -> Verdict:
    return Verdict(WRITTEN if str(seen["value"]).strip() else NOT_ATTEMPTED)


JUDGES = {
    "Write": _judge_function,
    "Repair": _judge_function,
    "Predict": _judge_choice,
    "Find": _judge_settings,
    "Explain": _judge_words,
}


def judge(key: Json, seen: Json) -> Verdict:
    """The verdict on what `observe` saw of an answer. No answer's code runs here."""
    return JUDGES[key["kind"]](key, seen) if seen["attempted"] else Verdict(NOT_ATTEMPTED)
