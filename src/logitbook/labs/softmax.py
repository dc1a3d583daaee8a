"""Chapter 12's lab: three species of penguin, and a new bird to classify."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np

from logitbook import datasets
from logitbook.core.validation import Array
from logitbook.features import standardise, with_bias
from logitbook.labs.engine import (
    Area,
    Axis,
    Choice,
    ColourScale,
    Frame,
    Lab,
    Line,
    Mark,
    Marks,
    Panel,
    Points,
    Raster,
    Run,
    Slider,
    Text,
    contour,
    term,
)
from logitbook.labs.shared.curve_panels import MARKER
from logitbook.labs.shared.weight_panels import descent_run
from logitbook.multiclass import softmax, softmax_gradient, softmax_loss
from logitbook.style import CLASS_0, CLASS_1, CLASS_2, INK

ETA, GRID = 3, 61
SPECIES = {"Adelie": CLASS_0, "Chinstrap": CLASS_1, "Gentoo": CLASS_2}
COLOURS = [style["color"] for style in SPECIES.values()]
REGIONS = ColourScale("", (-0.5, 0.5, 1.5, 2.5), (), "".join(COLOURS).replace("#", ""), 0.15)
MEASURE = Choice("measure", "bill measure", {"length": "length", "depth": "depth"})


@cache
def birds(measure: str) -> tuple[Array, Array]:
    """(phi, T): standardised flipper length and bill measure, and one-hot species."""
    table = datasets.penguins()
    X = np.column_stack([table["flipper_length_mm"], table[f"bill_{measure}_mm"]])
    whole = ~np.isnan(X).any(axis=1)
    T = table["species"][whole, None] == np.array(list(SPECIES))
    return with_bias(standardise(X[whole], X[whole])), T.astype(float)


def draw_birds(measure: str, ax: Any) -> None:
    phi, T = birds(measure)
    for members, style in zip(T.T, SPECIES.values(), strict=True):
        ax.scatter(*phi[members == 1, :2].T, s=11, linewidths=0, **style)


CHANCES = Panel(
    "chances",
    "The new bird's probabilities",
    "A bar for each species: the probability that the model gives it, for the new bird.",
    Axis("", -0.6, 2.6, ticks=dict(enumerate(SPECIES))),
    Axis("probability", 0, 1.12, ticks=(0, 0.5, 1)),
)
GROWTH = Panel(
    "growth",
    "The size of the weights",
    "The length of the weights, without the biases, after each step of descent.",
    Axis("step", -0.15, 2600, "asinh", (0, 1, 10, 100, 1000)),
    Axis("length of the weights", 0, 10),
)
PANELS = {
    measure: [
        Panel(
            "map",
            "Which species is likeliest",
            "The penguins by flipper and bill, over three regions with straight borders, one for "
            "each species. Thin lines show where a species reaches a probability of 0.9.",
            Axis("flipper length (standardised)", -3, 3, ticks=(-2, 0, 2)),
            Axis(f"bill {measure} (standardised)", -3, 3, ticks=(-2, 0, 2)),
            partial(draw_birds, measure),
            key={
                **{
                    name: Points(colour=s["color"], marker=s["marker"])
                    for name, s in SPECIES.items()
                },
                "new bird (drag it)": MARKER(),
                "p = 0.9": Line(colour=INK, width=0.6),
            },
            drag=("flipper", "bill"),
        ),
        CHANCES,
        GROWTH,
    ]
    for measure in MEASURE.options
}


@lru_cache(maxsize=4)
def run(measure: str, lam: float) -> Run:
    phi, T = birds(measure)
    return descent_run(lambda W: softmax_gradient(W, phi, T, lam), np.zeros((3, 3)), ETA)


def regions(panel: Panel, W: Array) -> list[Mark]:
    x, y = panel.grid(GRID)
    z = W[0, :, None, None] * x + W[1, :, None, None] * y + W[2, :, None, None]
    p = softmax(z.T).T
    leads = [z[k] - np.maximum(z[k - 1], z[k - 2]) for k in range(2)]
    return [
        Raster(z.argmax(axis=0), REGIONS),
        *(contour(panel, lead, 0, 1.5) for lead in leads),
        *(contour(panel, chance, 0.9, 0.6) for chance in p),
    ]


def bar(k: int, p: float) -> list[Mark]:
    sides = k + np.array([-0.35, -0.35, 0.35, 0.35])
    return [Area(sides, [0, p, p, 0], COLOURS[k], 0.8), Text(k, p + 0.06, f"{p:.2f}")]


def sizes(path: Array) -> Array:
    """The length of the weights, without the biases, at each step."""
    return np.sqrt(np.sum(path[:, :2] ** 2, axis=(1, 2)))


def describe(measure: str, lam: float, W: Array) -> str:
    if measure == "depth" and not lam:
        return "A line separates the Gentoos, so with no penalty the weights grow for ever."
    settled = np.abs(softmax_gradient(W, *birds(measure), lam)).max() < 1e-5
    return "The weights have settled." if settled else "The weights are still moving."


def frame(flipper: float, bill: float, steps: int, lam: float, measure: str) -> Iterator[Frame]:
    bird = np.array([flipper, bill, 1])

    def marks(path: Array) -> Marks:
        return {
            "map": [*regions(PANELS[measure][0], path[-1]), MARKER(flipper, bill)],
            "chances": [m for k, p in enumerate(softmax(bird @ path[-1])) for m in bar(k, p)],
            "growth": [Line(np.arange(len(path)), sizes(path))],
        }

    path = yield from run(measure, lam).in_parts(steps, marks, chunk=40)
    (phi, T), W = birds(measure), path[-1]
    p = softmax(bird @ W)
    readouts = {
        "likeliest": p.max(),
        "loss": softmax_loss(W, phi, T),
        "wrong": int(np.sum((phi @ W).argmax(axis=1) != T.argmax(axis=1))),
        "size": sizes(path)[-1],
    }
    note = f"The new bird is most likely {list(SPECIES)[int(p.argmax())]}."
    rule = f"W ← W − η × (gradient + λ W) = W − {ETA} × (gradient + *{term(lam)}* W)"
    yield Frame(marks(path), readouts, f"{note} {describe(measure, lam, W)}", rule=rule)


LAB = Lab(
    "softmax",
    "three species",
    controls=[
        Slider("flipper", "new bird's flipper", -3, 3, -1),
        Slider("bill", "new bird's bill", -3, 3, -0.2),
        Slider("steps", "steps", 1, 2000, 100, log=True, whole=True),
        Slider("lam", "λ, penalty", 0, 0.2, 0),
        MEASURE,
    ],
    panels=PANELS,
    scene="measure",
    folded=["lam", "measure"],
    frame=frame,
    readouts={"likeliest": "highest probability", "loss": "loss", "wrong": "wrong", "size": "size"},
    presets={
        "Settled": {"measure": "length", "steps": 2000},
        "Running away": {"measure": "depth", "steps": 2000, "lam": 0},
        "Reined in": {"measure": "depth", "steps": 2000, "lam": 0.01},
    },
    play="steps",
)
