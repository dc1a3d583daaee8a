"""Small wrong edits of a solution, and seeded inputs of many sizes on which they may show."""

import ast
import copy

import numpy as np

from logitbook import datasets, with_bias

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.In: [ast.NotIn],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Or: [ast.And],
}
NEAR_NAMES = [
    {"min", "max"},
    {"argmin", "argmax"},
    {"mean", "sum", "median"},
    {"std", "var"},
    {"zeros", "ones"},
]


def expression(source):
    return ast.parse(source, mode="eval").body


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def near(name):
    return sorted(other for group in NEAR_NAMES if name in group for other in group - {name})


def edits(node):
    """Nodes that could stand in place of `node`."""
    text = ast.unparse(node)
    match node:
        case ast.Compare(ops=[op]):
            yield from (changed(node, ops=[other()]) for other in SWAPS.get(type(op), []))
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=other()) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Attribute(attr=name):
            yield from (changed(node, attr=other) for other in near(name))
        case ast.Name(id="min" | "max" as name):
            yield from (changed(node, id=other) for other in near(name))
        case ast.Slice(lower=None, upper=None):
            yield from (ast.Slice(ast.Constant(1)), ast.Slice(None, ast.Constant(-1)))
        case ast.Slice(lower=None):  # a fixed size, or one that follows the input
            yield from (ast.Slice(None, ast.Constant(size)) for size in (1, 2, 3, -1))
        case ast.Return():
            yield from (ast.Return(expression(empty)) for empty in ("[]", "0", "None"))
        case ast.For(iter=over) | ast.comprehension(iter=over):
            for cut in ("[1:]", "[:-1]"):
                yield changed(node, iter=expression(f"list({ast.unparse(over)}){cut}"))
        case ast.Call(func=function, args=arguments, keywords=keywords):
            if any(word.arg == "axis" for word in keywords):
                yield changed(node, keywords=[word for word in keywords if word.arg != "axis"])
            if ast.unparse(function) in ("range", "np.arange"):
                yield from (expression(f"{text[:-1]} {by} 1)") for by in "+-")
            if ast.unparse(function) in ("np.abs", "np.sqrt", "np.log", "np.exp"):
                yield arguments[0]
    if isinstance(node, ast.expr) and text.count("(") <= 1 and is_size(text):
        yield from (expression(size) for size in ("2", "3", "4", f"({text} - 1)"))


def is_size(text):
    return (
        text.startswith("len(") and text.endswith(")") or text.endswith((".shape[0]", ".shape[1]"))
    )


def mutants(source):
    class Replace(ast.NodeTransformer):
        def __init__(self, old, new):
            self.old, self.new = old, new

        def visit(self, node):
            return self.new if node is self.old else self.generic_visit(node)

    found = set()
    for place, original in enumerate(ast.walk(ast.parse(source))):
        for number, _ in enumerate(edits(original)):
            tree = ast.parse(source)
            node = list(ast.walk(tree))[place]
            found.add(ast.unparse(Replace(node, list(edits(node))[number]).visit(tree)))
    return sorted(found - {ast.unparse(ast.parse(source))})


def inputs(name, parameters, seed):
    """Arguments that the prompt allows. They are coarse, so that ties and exact zeros happen."""
    rng = np.random.RandomState(seed)
    n, d, classes = rng.randint(3, 10), rng.randint(2, 6), rng.randint(2, 6)
    d = 3 if name == "distances" else d

    def halves(*shape):
        return rng.randint(-4, 5, shape) / 2

    def fine(*shape):
        return rng.uniform(-2, 2, shape)

    t = rng.permutation([0.0, 1.0, *rng.randint(0, 2, n - 2)])
    phi, k, shares = with_bias(halves(n, d - 1)), rng.randint(2, 5), np.arange(1, 10) / 10
    u, v, scale = *fine(2), rng.choice([1, 1000])
    given = {
        **{each: float(fine()) for each in ["a", "b", "steepness", "midpoint", "weight"]},
        **{each: rng.uniform(0.05, 0.9) for each in ["h", "keep", "eta", "lam", "share", "se"]},
        **{each: rng.randint(1, 6) for each in ["steps", "epochs", "units"]},
        **{"alarm_cost": rng.randint(1, 9), "miss_cost": rng.randint(1, 9), "rate": 0.1},
        **{"x": halves(n), "y": t, "t": t, "signs": 2 * t - 1, "w": halves(d), "phi": phi},
        **{"a_values": fine(k), "b_values": fine(classes), "u": fine(d), "v": fine(d)},
        **{"p": rng.choice(shares, n), "threshold": rng.choice(shares), "z": scale * fine(n)},
        **{"X": fine(n, d - 1), "new": fine(k, d), "training": fine(n, d)},
        **{"n": n + k, "k": k, "turn": rng.randint(k), "allowed": rng.randint(4) / 4},
        "candidates": rng.permutation([*rng.choice(shares, 4), 1.0]),
        "W": fine(d, classes),
        "classes": rng.randint(0, classes, n),
        "f": lambda x: np.sum(np.sin(u * x) + v * x**2),
        "error": lambda a, b: np.sin(a * b) + u * a * a + v * b,
    }
    given |= {
        "moved_probability": {"p": rng.choice(shares), "odds_ratio": rng.uniform(0.1, 5)},
        "x_for": {"p": rng.choice(shares)},
        "log_chance_of_no": {"x": rng.uniform(-2, 2) * rng.choice([1, 100])},
        "second_difference": {"x": u},
        "column_error": {"x": halves(n, 1)},
        "distances": {"w": fine(3)},
        "pocket": {"t": 2 * t - 1},
        "worst_loss": {"w": scale * fine(d)},
        "in_original_units": {"w": fine(d), "X": fine(n + d, d - 1)},
        "seen_before": {"test": rng.randint(0, 2, (n, d)), "training": rng.randint(0, 2, (k, d))},
        "held_out_loss": {
            "X": fine(n + k, d) + 2,
            "t": np.append(t, rng.randint(0, 2, k)),
            "training": np.arange(n),
            "test": n + np.arange(k),
        },
        "score_error": {"phi": with_bias(fine(n + d, d - 1)), "w": fine(d) / 2, "f": fine(d)},
        "careful_step": {
            "w": 2 * fine(2),
            "phi": with_bias(datasets.hours_of_study()[0][seed % 3 :]),
            "t": datasets.hours_of_study()[1][seed % 3 :],
        },
        "log_probabilities": {"z": scale * fine(n, classes)},
    }.get(name, {})
    return [given[parameter] for parameter in parameters]
