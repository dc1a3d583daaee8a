"""The exercises of chapter 2."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

THREE = "x=np.array([-1.0, 0.0, 2.0]), y=np.array([0.0, 1.0, 1.0])"
FOUR = "x=np.array([1.0, 2.0, 3.0, 4.0]), y=np.array([1.0, 0.0, 1.0, 0.0])"
FIVE = "x=np.array([-2.0, -1.0, 0.5, 1.0, 3.0]), y=np.array([0.0, 1.0, 0.0, 1.0, 1.0])"

EXERCISES: list[Exercise] = [
    Write(
        name="absolute_error",
        title="another way to judge",
        prompt="""
            Squaring is not the only way to stop residuals from cancelling. Write
            `absolute_error(x, y, a, b)`, the mean of the residuals' absolute values (`np.abs`).""",
        starter="""
            def absolute_error(x, y, a, b):
                return ...""",
        solution="""
            def absolute_error(x, y, a, b):
                return np.mean(np.abs(y - curve(x, a, b)))""",
        also_right="def absolute_error(x, y, a, b):\n"
        "    return sum(abs(1 / (1 + np.exp(a * u + b)) - v) for u, v in zip(x, y)) / len(x)",
        cases=[f"{THREE}, a=-1.0, b=0.5", f"{FOUR}, a=0.5, b=-2.0"],
        hidden=[f"{FIVE}, a=-2.0, b=1.0", f"{FIVE}, a=0.3, b=0.0"],
        mistakes=[
            Mistake("That is a sum, not a mean: divide by the number of points.", "mean", "sum"),
            Mistake(
                "Take absolute values before the mean, or the residuals have already cancelled.",
                "np.mean(np.abs(",
                "np.abs(np.mean(",
            ),
            Mistake(
                "That is the other sign convention: our curve has e^(ax + b), with no minus sign.",
                "curve(x, a, b)",
                "curve(x, -a, -b)",
            ),
        ],
        hints=["The residuals are `y - curve(x, a, b)`.", "Apply `np.abs`, and then `np.mean`."],
        explanation="This is a fair measure too. It counts one large miss the same as several small ones.",
    ),
    Predict(
        name="plateau_guess",
        title="far up the map",
        prompt="On the ten points, set $a = 0$ and raise $b$ from 6 to 10. What does the error do?",
        options={
            "a": "It grows without limit.",
            "b": "It stays very close to 1.",
            "c": "It stays very close to 0.5.",
            "d": "It stays very close to 0.25.",
        },
        wrong={
            "a": "The curve stays between 0 and 1. How long can a residual be?",
            "b": "An error of 1 needs every point to be wrong. What does the curve say here?",
            "d": "That is the error of a curve that is 0.5 everywhere. What is this one's height?",
        },
        hints=["With $a = 0$ the curve is flat, at the height $1/(1 + e^b)$."],
        explanation="The curve is flat and almost 0. It is right about the five 0s, and misses "
        "each of the five 1s by almost 1, so the error is almost $5/10$ for any large $b$.",
    ),
    Find(
        name="hours_bottom",
        title="find the bottom",
        prompt="""
            In the surface lab, choose *hours of study*. By dragging and then by the sliders, find an
            $a$ and $b$ with an error below 0.136. Notice how often a change to one of them forces
            you to change the other.""",
        lab="surface",
        fixed={"dataset": "hours"},
        goals=[("error", "<", 0.136)],
        example={"a": -1.2, "b": 3.3},
        also_right={"a": -1.1, "b": 3.0},
        hints=[
            "Passes and fails are evenly mixed near 2.75 hours, so that is a good midpoint.",
            "A midpoint of 2.75 means $b = -2.75a$. Try values of $a$ between $-2$ and $-1$.",
        ],
        explanation="The valley follows the line $b = -2.75a$, along which the midpoint stays put "
        "and only the steepness changes. That is why it lies diagonally.",
    ),
    Find(
        name="gentle_is_best",
        title="data for a curve",
        prompt="""
            Turn the search round. In the surface lab, set $a = -1$ and $b = 0$, and change the
            *points* until that gentle curve is nearly the best. Its error must be below 0.19, and
            the lowest on the map above 0.16. Then press *Copy points*, and paste them in place of `...` below.""",
        lab="surface",
        fixed={"a": -1, "b": 0},
        goals=[("error", "<", 0.19), ("lowest", ">", 0.16)],
        example={"data": [[-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], [0, 0, 1, 0, 1, 0, 1, 1]]},
        also_right={"data": [[-1, -1, -1, -1, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]]},
        hints=[
            "While a rising curve's midpoint separates the points, making it steeper lowers the error.",
            "Start from the ten points, and flip one on each side, not too far from the middle.",
        ],
        explanation="At $x = 1$ this curve says 0.73. That is a good answer if about three in four "
        "of the points near there are 1s. A gentle curve is the honest summary of mixed labels.",
    ),
    Repair(
        name="errors_along_a",
        title="a slice of the surface",
        prompt="""
            This should return one squared error for each value in the array `a_values`, all at the
            same `b`. It runs without complaint, and is wrong. Print some shapes, and mend it.""",
        starter="""
            def errors_along_a(x, y, a_values, b):
                heights = curve(x, a_values[:, None], b)
                return np.mean((y - heights) ** 2, axis=0)""",
        solution="""
            def errors_along_a(x, y, a_values, b):
                heights = curve(x, a_values[:, None], b)
                return np.mean((y - heights) ** 2, axis=1)""",
        also_right="def errors_along_a(x, y, values, b):\n"
        "    return [squared_error(x, y, a, b) for a in values]",
        cases=[
            f"{THREE}, a_values=np.array([-2.0, 1.0]), b=0.5",
            f"{FOUR}, a_values=np.array([-1.0, 0.0, 0.5]), b=-1.0",
        ],
        hidden=[f"{FIVE}, a_values=np.array([-3.0, -1.0, 0.0, 1.0, 2.0]), b=1.0"],
        mistakes=[
            Mistake("That gives one number a point. Average over the points.", "axis=1", "axis=0"),
            Mistake("With no `axis`, the whole table becomes one number.", ", axis=1", ""),
            Mistake("That is a sum, not a mean.", "mean", "sum"),
        ],
        hints=[
            "`heights` is a table. What do its rows stand for, and its columns?",
            "`axis` names the direction that the mean removes.",
        ],
        explanation="`heights` has a row for each $a$ and a column for each point. The mean must "
        "remove the points, which are axis 1. Had there been as many values of $a$ as points, "
        "even the shape would have looked right: test with sizes that differ.",
    ),
    Repair(
        name="column_error",
        title="a column is not a row",
        prompt="""
            Data often arrives as a table, so here `x` is a single column, of shape `(n, 1)`, while
            `y` has the shape `(n,)`. This should give the squared error. At $a = b = 0$ it gives
            0.25, which is right, and so its author stopped testing. Mend it.""",
        starter="""
            def column_error(x, y, a, b):
                residuals = y - curve(x, a, b)
                return np.mean(residuals**2)""",
        solution="""
            def column_error(x, y, a, b):
                residuals = y - curve(x[:, 0], a, b)
                return np.mean(residuals**2)""",
        also_right="def column_error(x, y, a, b):\n"
        "    return ((y.reshape(-1, 1) - curve(x, a, b)) ** 2).mean()",
        cases=[
            "x=np.array([[-1.0], [0.0], [2.0]]), y=np.array([0.0, 1.0, 1.0]), a=-2.0, b=0.5",
            "x=np.array([[1.0], [3.0]]), y=np.array([1.0, 0.0]), a=1.0, b=-2.0",
        ],
        hidden=["x=np.array([[1.0], [2.0], [4.0], [5.0]]), y=np.array([0, 0, 1, 0]), a=-1, b=4"],
        mistakes=[
            Mistake(
                "Shape (n, 1) against shape (n,) still broadcasts to (n, n), so every label is "
                "compared with every point's height.",
                "x[:, 0]",
                "x",
            ),
            Mistake("That is a sum, not a mean.", "mean", "sum"),
            Mistake("`x[0]` is the first row. The first column is `x[:, 0]`.", "x[:, 0]", "x[0]"),
        ],
        hints=[
            "Print `residuals.shape`. How many residuals should there be?",
            "`x[:, 0]` is the column as an ordinary array of shape `(n,)`.",
        ],
        explanation="A column minus a row is a table, so there were $n^2$ residuals. At $a = b = 0$ "
        "every height is 0.5 and the pairing makes no difference. Zero is a poor place to test.",
    ),
    Write(
        name="best_on_grid",
        title="search the grid",
        marks=3,
        prompt="""
            Write `best_on_grid(x, y, a_values, b_values)`, which tries every pair from the two
            arrays and returns the pair `(a, b)` with the least squared error. Loops will do.""",
        starter="""
            def best_on_grid(x, y, a_values, b_values):
                return ...""",
        solution="""
            def best_on_grid(x, y, a_values, b_values):
                a, b = np.meshgrid(a_values, b_values)
                best = np.argmin(error_surface(x, y, a, b))
                return a.flat[best], b.flat[best]""",
        also_right="def best_on_grid(x, y, us, vs):\n"
        "    return min(([u, v] for u in us for v in vs), key=lambda p: squared_error(x, y, *p))",
        cases=[
            f"{THREE}, a_values=np.array([-3.0, 0.0, 2.0]), b_values=np.array([1.0, -1.0])",
            f"{FOUR}, a_values=np.array([-1.0, 1.0]), b_values=np.array([-5.0, -2.5, 0.0])",
            f"{THREE}, a_values=np.array([1.0, -1, -4]), b_values=np.array([3.0, 1, 0, -2])",
            f"{THREE}, a_values=np.array([-4.0, -1, 1]), b_values=np.array([-2.0, 0, 3])",
        ],
        hidden=[f"{FIVE}, a_values=np.linspace(-3, 3, 13), b_values=np.linspace(-2, 2, 9)"],
        mistakes=[
            Mistake("That is the worst pair. You want the least error.", "argmin", "argmax"),
            Mistake(
                "Return a first, then b.",
                "a.flat[best], b.flat[best]",
                "b.flat[best], a.flat[best]",
            ),
        ],
        hints=[
            "Keep the best pair so far and its error, and replace both when you see a lower one.",
            "Or use `error_surface` and `np.argmin`, which counts through a grid row by row.",
        ],
        explanation="`np.argmin` gives a position in the grid as if its rows were laid end to "
        "end, and `.flat` looks up that same position in the grids of $a$ and $b$.",
    ),
    Explain(
        name="no_bottom_in_words",
        title="why one valley has a bottom",
        prompt="""
            Keep a rising curve's midpoint between the classes, and make it ever steeper. Explain why the error falls
            towards 0 on the ten points, and why it cannot on hours of study.""",
        hints=["A very steep curve is a step. What is the residual of a point on its wrong side?"],
        explanation="""
            A steeper curve moves every height towards 0 or 1. On the ten points, with the midpoint
            at 0, every point is on its own side of the step, so every residual shrinks. In hours
            of study the labels overlap: wherever the midpoint is, some students are on its wrong
            side, and their residuals grow towards 1. Steepness helps some points and harms
            others, and the best curve is the compromise between them.""",
    ),
]
