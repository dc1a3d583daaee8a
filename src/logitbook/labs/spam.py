"""Chapter 10's lab: the filter's verdict on a typed mail, and each measure's share in it."""

from functools import cache
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.features import split
from logitbook.labs.engine import Area, Axis, Frame, Lab, Mark, Panel, Text, TextBox, Toggle
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.logistic import sigmoid
from logitbook.newton import newton_fit
from logitbook.spam import distinct_rows, measure_mail, spam_features
from logitbook.style import BLUE, GREEN, GREY, INK, PINK

LAM, THRESHOLD, WORDS, BARS, AXIS_LIMIT = 0.01, 0.9, 48, 9, 8
OTHER_MEASURES = [*";([!$#", "mean CAPS", "longest CAPS", "total CAPS"]
DONORS_OWN_WORDS = ["george", "hp", "hpl", "650", "857", "415", "85"]
MAILS = {
    "Sales pitch": "Dear friend, this is a once in a lifetime chance. Earn extra money from your "
    "home in just a few hours a week, with no experience needed. Ask for a FREE starter pack "
    "today!",
    "Work mail": "Hello, the project meeting has moved to Tuesday, since the room is taken. "
    "Let me know if that is awkward for you, and I will look for another time.",
    "Happy news": "We did it! The bank said yes, and our offer of $250,000 on the house has been "
    "accepted. Are you free on Sunday? Come and see it, and bring the children!",
    "A modern trick": "A parcel could not be delivered. Scan this code and confirm the card "
    "details within two days.",
}


@cache
def training_mails() -> tuple[Array, Array, list[str]]:
    X, t, names = datasets.spambase()
    distinct = distinct_rows(X)
    rows = distinct[split(len(distinct))[0]]
    return X[rows], t[rows], [name.removeprefix("num") for name in names[:WORDS]] + OTHER_MEASURES


@cache
def model(blind: bool) -> tuple[Array, float]:
    """What one unit of each log(1 + measure) adds to the score, and an empty mail's score."""
    X, t, names = training_mails()
    used = np.array([not (blind and name in DONORS_OWN_WORDS) for name in names])
    w = newton_fit(spam_features(X[:, used], X[:, used]), t, LAM)
    empty = measure_mail("", names[:WORDS])
    # The score is a straight line in each log(1 + measure), so two probes give its slope.
    probes = np.expm1(np.log1p(empty) + np.vstack([np.zeros(len(names)), np.eye(len(names))]))
    scores = spam_features(probes[:, used], X[:, used]) @ w
    return scores[1:] - scores[0], scores[0]


def draw_curve(ax: Any) -> None:
    z = np.linspace(-12, 12, 200)
    ax.plot(z, sigmoid(z), color=BLUE)
    ax.axhline(THRESHOLD, color=GREY, linewidth=1, linestyle="--")
    ax.text(-11.5, THRESHOLD + 0.03, f"threshold, {THRESHOLD}")


SHARES = Panel(
    "shares",
    "What moved the score",
    "A bar for each measure that moved the score most, towards spam on the right or away from it "
    "on the left. The note below names the largest.",
    Axis("added to the score (spam →)", -AXIS_LIMIT, AXIS_LIMIT, ticks=(-6, -3, 0, 3, 6)),
    Axis("", BARS + 0.6, -0.6, ticks=()),
    lambda ax: ax.axvline(0, color=INK, linewidth=0.8),
    left_margin=14,
)
VERDICT = Panel(
    "verdict",
    "From score to probability",
    "The sigmoid, with the threshold, and a marker at this mail's score.",
    Axis("score", -12, 12),
    Axis("probability of spam", -0.05, 1.05, ticks=(0, 0.5, 1)),
    draw_curve,
)


def bar(row: int, label: str, share: float) -> list[Mark]:
    side, align = (-0.25, "right") if share > 0 else (0.25, "left")
    top, bottom = row - 0.36, row + 0.36
    return [
        Area([0, share, share, 0], [top, top, bottom, bottom], PINK if share > 0 else GREEN, 0.8),
        Text(side, row, f"{label}  {signed(share)}", align=align),
    ]


def signed(share: float) -> str:
    return f"{share:+.1f}".replace("-", "−")


def describe(p: float, shares: dict[str, float], measures: Array, blind: bool) -> str:
    words = zip(list(shares)[:WORDS], measures[:WORDS], strict=True)
    found = [bool(part) for word, part in words if not (blind and word in DONORS_OWN_WORDS)]
    verdict = "blocks" if p >= THRESHOLD else "delivers"
    known = f"{sum(found) or 'none'} of the {len(found)} English words that it knows"
    sentences = [
        f"The filter {verdict} it, at a threshold of {THRESHOLD}.",
        f"It found {known}{'' if any(found) else ', so that verdict means little'}.",
    ]
    for pick, way, sign in [(max, "towards", 1), (min, "away from", -1)]:
        name = pick(shares, key=shares.__getitem__)
        if sign * shares[name] >= 0.05:
            sentences.append(f"“{name}” pushes most {way} spam ({signed(shares[name])}).")
    return " ".join([*sentences, "It learned from mail of 1999: do not trust it with yours."])


def frame(mail: str, blind: bool) -> Frame:
    names, (slopes, start) = training_mails()[2], model(blind)
    measures, empty = (measure_mail(text, names[:WORDS]) for text in (mail, ""))
    shares = slopes * (np.log1p(measures) - np.log1p(empty))
    order = [i for i in np.argsort(-np.abs(shares), kind="stable") if abs(shares[i]) > 1e-9]
    rows = sorted([(shares[i], names[i]) for i in order[:BARS]], reverse=True)
    if order[BARS:]:
        rows.append((shares[order[BARS:]].sum(), "all the rest"))
    score = start + shares.sum()
    p = float(sigmoid(score))
    note = describe(p, dict(zip(names, shares.tolist(), strict=True)), measures, blind)
    if abs(score) > 12 or any(abs(share) > AXIS_LIMIT for share, _ in rows):
        note += " The picture is cut off at its edge."
    marks: dict[str, list[Mark]] = {
        "shares": [m for row, (share, name) in enumerate(rows) for m in bar(row, name, share)],
        "verdict": [MARKER(np.clip(score, -12, 12), p)],
    }
    rule = f"score = an empty mail's + the bars = {signed(start)} *{signed(shares.sum())}*"
    return Frame(marks, {"probability": p, "score": score}, note, rule=rule)


LAB = Lab(
    "spam",
    "the spam filter",
    controls=[
        TextBox("mail", "your mail", MAILS["Sales pitch"]),
        Toggle("blind", "train without the donor's own words"),
    ],
    panels=[SHARES, VERDICT],
    frame=frame,
    readouts={"probability": "probability of spam", "score": "score"},
    presets={
        **{label: {"mail": mail} for label, mail in list(MAILS.items())[1:]},
        "Pitch to George": {"mail": f"George, at hp: {MAILS['Sales pitch']}"},
    },
)
