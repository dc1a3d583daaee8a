"""The exercises of chapter 11."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

ENTRY_BY_ENTRY = "`*` multiplies entry by entry. Both products here are matrix products: `@`."
THREE = "phi=np.array([[1.0, 1], [-2, 1], [0.5, 1]])"
HOURS = "phi=with_bias(datasets.hours_of_study()[0]), t=datasets.hours_of_study()[1]"

EXERCISES: list[Exercise] = [
    Predict(
        name="units_guess",
        title="does Newton need standardising?",
        prompt="""
            Standardising the hours makes descent far quicker. Starting from zero, what does it do to
            the number of steps that Newton's method needs?""",
        options={"a": "It falls too.", "b": "It stays the same.", "c": "It rises."},
        wrong={
            "a": "Descent suffers from unequal curvatures. What does Newton's method divide by?",
            "c": "Standardising only stretches and shears the map. Does the bowl's bottom move with it?",
        },
        hints=["A stretched parabola is still a parabola, and its bottom is the same model."],
        explanation="Dividing by the curvature undoes any change of units. Newton's method visits the "
        "same curves, step for step, however the features are scaled.",
    ),
    Find(
        name="narrow_escape",
        title="a start that only just works",
        prompt="""
            On hours of study, with a starting bias of −8, most starting slopes make Newton's method
            diverge. Find one from which it reaches the bottom within 30 steps.""",
        lab="newton",
        fixed={"bias0": -8},
        goals=[("newton", "<", 0.4016)],
        example={"slope0": 2.8},
        also_right={"slope0": 2.9},
        hints=[
            "Start on the floor of the valley, where the curve's midpoint is near the best curve's."
        ],
        explanation="On the floor of the valley the gradient is small, so the step is a modest one. "
        "Up the sides the gradient is large beside the curvature, and the step overshoots.",
    ),
    Repair(
        name="odds_interval",
        title="an interval for ten degrees",
        prompt="""
            This should return the 95% interval `(low, high)` for the odds ratio of a *rise of `units`*
            in a feature, from its weight and standard error. It has two faults.""",
        starter="""
            def odds_interval(weight, se, units):
                ratio = units * np.exp(weight)
                return ratio - 1.96 * se, ratio + 1.96 * se""",
        solution="""
            def odds_interval(weight, se, units):
                low, high = weight - 1.96 * se, weight + 1.96 * se
                return np.exp(units * low), np.exp(units * high)""",
        also_right="def odds_interval(weight, se, units):\n"
        "    return np.exp(weight + 1.959964 * se * np.array([-1, 1])) ** units",
        cases=["weight=-0.23, se=0.11, units=10", "weight=1.5, se=0.6, units=0.5"],
        hidden=["weight=0.02, se=0.03, units=25"],
        tolerance=1e-3,
        mistakes=[
            Mistake(
                "Ten units multiply the odds ten times over: a power, not a product.",
                "np.exp(units * low), np.exp(units * high)",
                "units * np.exp(low), units * np.exp(high)",
            ),
            Mistake(
                "The standard error belongs to the weight. Make the interval first, then take exp.",
                "np.exp(units * low), np.exp(units * high)",
                "np.exp(units * weight) - 1.96 * se, np.exp(units * weight) + 1.96 * se",
            ),
            Mistake(
                "The standard error is that of one unit's weight, so `units` multiplies it too.",
                "np.exp(units * low), np.exp(units * high)",
                "np.exp(units * weight - 1.96 * se), np.exp(units * weight + 1.96 * se)",
            ),
        ],
        hints=["Do everything to the weight first, and take `np.exp` last."],
        explanation="The interval is lopsided around the odds ratio, and can never go below zero.",
    ),
    Write(
        name="score_error",
        title="how sure is one prediction?",
        prompt=r"""
            Let $C$ be the inverse of $nH$, as in `standard_errors`. The standard error of the *score*
            of a new point $f$ (its features, with the 1 for the bias) is $\sqrt{f \cdot C f}$. Write it.""",
        starter="""
            def score_error(w, phi, f):
                return ...""",
        solution="""
            def score_error(w, phi, f):
                C = np.linalg.inv(len(phi) * hessian(w, phi))
                return np.sqrt(f @ C @ f)""",
        also_right="def score_error(w, phi, f):\n"
        "    return (f @ np.linalg.solve(hessian(w, phi), f) / len(phi)) ** 0.5",
        cases=[
            f"w=np.array([1.0, -0.5]), {THREE}, f=np.array([2.0, 1])",
            f"w=np.array([0.2, 0.4]), {THREE}, f=np.array([-5.0, 1])",
            "w=np.array([0.5, -1, 0]), phi=datasets.plane(n=6)[0], f=np.array([2.0, -1, 1])",
        ],
        hidden=["w=np.array([1.0, 2, 0.5]), phi=datasets.plane(n=20)[0], f=np.array([1.0, -1, 1])"],
        mistakes=[
            Mistake(
                "`hessian` is a mean. The evidence grows with n: multiply by it.", "len(phi) * ", ""
            ),
            Mistake(
                "That is the variance. Take its square root.", "np.sqrt(f @ C @ f)", "f @ C @ f"
            ),
            Mistake(
                "The weights' errors are linked, so the whole of C is needed, not only its diagonal.",
                "f @ C @ f",
                "f**2 @ np.diag(C)",
            ),
            Mistake(
                "The result is n times too large. C is the inverse of nH, so n divides it.",
                "np.linalg.inv(len(phi) * ",
                "len(phi) * np.linalg.inv(",
            ),
            *(
                Mistake(ENTRY_BY_ENTRY, "f @ C @ f", wrong)
                for wrong in ["f @ (C * f)", "f * C * f", "np.sum(f * C * f)"]
            ),
        ],
        hints=["`np.linalg.inv` inverts a matrix, and `f @ C @ f` is the product that you need."],
        explanation="It is smallest in the middle of the data, and grows steadily outside it. This is "
        "how the band in the Challenger figure was drawn.",
    ),
    Write(
        name="careful_step",
        title="a step that cannot make things worse",
        marks=3,
        prompt="""
            Take Newton's step from `w`. While it would make the cross-entropy higher than it is at `w`,
            halve the step, at most 50 times. Return the new weights.""",
        starter="""
            def careful_step(w, phi, t):
                return ...""",
        solution="""
            def careful_step(w, phi, t):
                step = newton_step(w, phi, t) - w
                for _ in range(50):
                    if cross_entropy(w + step, phi, t) <= cross_entropy(w, phi, t):
                        break
                    step = step / 2
                return w + step""",
        also_right="def careful_step(w, phi, t):\n    new = newton_step(w, phi, t)\n"
        "    while cross_entropy(new, phi, t) > cross_entropy(w, phi, t):\n"
        "        new = (new + w) / 2\n    return new",
        cases=[
            f"w=np.array([0.5, -1]), {HOURS}",
            f"w=np.array([3.0, 1]), {HOURS}",
            f"w=np.array([6.0, 4]), {HOURS}",
            "w=np.array([-4.0, 3, 2]), phi=datasets.plane(4, 1, 20)[0], t=datasets.plane(4, 1, 20)[1]",
        ],
        hidden=[f"w=np.array([-2.0, -1]), {HOURS}"],
        mistakes=[
            Mistake("One halving may not be enough: keep going.", "range(50)", "range(1)"),
            Mistake(
                "`newton_step` returns the new weights. The step is those minus `w`.",
                "t) - w",
                "t)",
            ),
        ],
        hints=[
            "The step is `newton_step(w, phi, t) - w`. Compare the loss at `w + step` with that at `w`."
        ],
        explanation='Try it in a notebook with `lab("newton", algorithm=careful_step)`. On a convex '
        "loss, Newton's direction is always downhill, so a short enough step always helps.",
    ),
    Explain(
        name="cause_in_words",
        title="lighters and lungs",
        prompt="""
            In a (made-up) survey, carrying a lighter has an odds ratio of 8 for lung disease, with an
            interval of 6 to 11. Should people throw away their lighters? What would you expect on adding
            “smokes” as a feature, and what does the narrow interval tell you?""",
        hints=["What makes people both carry a lighter and fall ill?"],
        explanation="""
            No. Smoking causes both, which makes it a *confounder*. With it in the model, the lighter's weight compares
            people who smoke alike, and its odds ratio should fall to about 1. The narrow interval says only
            that the association is unlikely to be luck. It says nothing about why the association is there.""",
    ),
]
