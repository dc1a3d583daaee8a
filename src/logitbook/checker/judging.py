"""The half of the checker that compares an observation with a key, and words the verdict."""

import math
import operator
import unicodedata

from logitbook import labs
from logitbook.checker.diagnosis import diagnose
from logitbook.checker.observing import Json
from logitbook.checker.results import close, show
from logitbook.checker.verdicts import FAILED, NOT_ATTEMPTED, PASSED, RECORDED, WRITTEN, Verdict

COMPARISONS = {
    "<": (operator.lt, "below"),
    "<=": (operator.le, "at most"),
    "==": (operator.eq, "exactly"),
    ">=": (operator.ge, "at least"),
    ">": (operator.gt, "above"),
}
HIDDEN_CASE = "It passes the public cases, but not a hidden one."
RULED_OUT = "Your answer calls `{}`, which this exercise rules out."
IN_PLACE = (
    "Your function changed its input `{}`, which this exercise rules out. "
    "Make a new array instead: `v = v + step`, not `v += step` or `v[i] = …`."
)


def _broken_rule(key: Json, call: Json) -> str:
    if call.get("used"):
        return RULED_OUT.format(call["used"][0])
    if key.get("keeps_inputs") and call.get("changed"):
        return IN_PLACE.format(call["changed"][0])
    return ""


def _judge_function(key: Json, seen: Json) -> Verdict:
    name, cases = key["question"]["name"], key["question"]["cases"]
    if "calls" not in seen:
        return Verdict(FAILED, f"`{name}` should be a function, but it is {show(seen['value'])}.")
    for index, (call, expected) in enumerate(zip(seen["calls"], key["expected"], strict=True)):
        hidden = index >= key["public"]
        if rule := _broken_rule(key, call):
            return Verdict(FAILED, rule, HIDDEN_CASE if hidden else "")
        if "error" in call or not close(call["value"], expected, key["tolerance"]):
            got = call.get("error") or show(call["value"], 8)
            example = f"for:      {name}({cases[index]})\nexpected: {show(expected, 8)}\n"
            detail = HIDDEN_CASE if hidden else f"{example}got:      {got}"
            return Verdict(FAILED, diagnose(key, seen["calls"], index), detail)
    return Verdict(PASSED)


def chosen(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip(" .()").lower()


def _judge_choice(key: Json, seen: Json) -> Verdict:
    letter = chosen(str(seen["value"]))
    if letter not in key["options"]:
        letters = ", ".join(f'"{option}"' for option in key["options"])
        return Verdict(FAILED, f"Answer with one of {letters}, not {show(seen['value'])}.")
    if key["wrong"] is None:
        return Verdict(RECORDED)
    return Verdict(FAILED, key["wrong"][letter]) if letter in key["wrong"] else Verdict(PASSED)


def _judge_number(key: Json, seen: Json) -> Verdict:
    given = seen["value"]
    if not (isinstance(given, float) and math.isfinite(given)):
        return Verdict(FAILED, f"Give one number, with no quotes, not {show(given)}.")
    if key["number"] is None:
        return Verdict(RECORDED)
    if abs(given - key["number"]) <= key["within"]:
        return Verdict(PASSED)
    hints = [m["hint"] for m in key["mistakes"] if abs(given - m["number"]) <= key["within"]]
    detail = f"{show(given)} is not within {key['within']:g} of the answer."
    return Verdict(FAILED, hints[0] if len(hints) == 1 else "", detail)


def _shortfall(value: float, target: float) -> str:
    if not math.isfinite(value):
        return "there is no such number here"
    if value == target:
        return "it is exactly on the limit"
    return f"{abs(value - target):.3g} too {'high' if value > target else 'low'}"


def _judge_settings(key: Json, seen: Json) -> Verdict:
    given = seen["value"]
    if not isinstance(given, dict) or given.keys() != set(key["free"]) or "..." in given.values():
        return Verdict(FAILED, f"Give a value for each of {', '.join(key['free'])}, and no other.")
    try:
        readouts = labs.get(key["lab"]).at(**key["fixed"], **given).readouts
    except ValueError as problem:
        return Verdict(FAILED, str(problem))
    missed, lines = {}, []
    for readout, comparison, target in key["goals"]:
        (compare, words), value = COMPARISONS[comparison], readouts[readout]
        lines.append(f"{readout}: {value:.6g} (the goal is {words} {target:g})")
        if not compare(value, target):
            missed[readout] = f"The goal for `{readout}` is not met."
            lines[-1] += f"  ✗ {_shortfall(value, target)}"
    return Verdict(FAILED if missed else PASSED, " ".join(missed.values()), "\n".join(lines))


def _judge_words(key: Json, seen: Json) -> Verdict:
    return Verdict(WRITTEN if str(seen["value"]).strip() else NOT_ATTEMPTED)


JUDGES = {
    "Write": _judge_function,
    "Repair": _judge_function,
    "Predict": _judge_choice,
    "Interpret": _judge_choice,
    "Analyse": _judge_number,
    "Find": _judge_settings,
    "Explain": _judge_words,
}


def judge(key: Json, seen: Json) -> Verdict:
    """The verdict on what `observe` saw of an answer. No answer's code runs here."""
    return JUDGES[key["kind"]](key, seen) if seen["attempted"] else Verdict(NOT_ATTEMPTED)
