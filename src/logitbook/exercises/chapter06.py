"""The exercises of chapter 6."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

THREE = "phi=np.array([[1.0, 1], [-2, 1], [0.5, 1]]), t=np.array([1.0, 0, 0])"
PLANE = "phi=datasets.plane(2, 3, 12)[0], t=datasets.plane(2, 3, 12)[1]"

EXERCISES: list[Exercise] = [
    Predict(
        name="far_start_guess",
        title="a terrible start",
        prompt="""
            At a slope of −10 and a bias of −10, the model is very sure and mostly wrong. How long is
            the cross-entropy's first step from there, next to its first step from zero?""",
        options={
            "a": "Far shorter, as with the squared error.",
            "b": "Longer, but not by an enormous factor.",
            "c": "Thousands of times as long, since the loss is so high.",
        },
        wrong={
            "a": "The factor p(1 − p), which makes plateaus, is not in this gradient.",
            "c": "Each point pushes with (p − t)φ. How large can p − t be?",
        },
        hints=["At zero, every $p - t$ is $\\pm 0.5$. What is it for a point that is badly wrong?"],
        explanation="$p - t$ lies between −1 and 1, so the gradient is never huge. Far from the "
        "bottom, the surface is a ramp of almost constant steepness.",
    ),
    Write(
        name="chord_gap",
        title="a test for convexity",
        prompt="""
            Write `chord_gap(f, u, v, share)`. Go the fraction `share` of the way from the weights `u`
            to the weights `v`, and return how far the chord there is *above* the function `f`. For a
            convex function the answer is never negative.""",
        starter="""
            def chord_gap(f, u, v, share):
                return ...""",
        solution="""
            def chord_gap(f, u, v, share):
                chord = (1 - share) * f(u) + share * f(v)
                return chord - f(u + share * (v - u))""",
        also_right="def chord_gap(f, u, v, s):\n    return f(u) + s * (f(v) - f(u)) - f((1 - s) * u + s * v)",
        cases=[
            "f=np.square, u=0.0, v=4.0, share=0.25",
            "f=lambda w: np.sum(np.sin(w)), u=np.array([0.0, 1]), v=np.array([3.0, 2]), share=0.6",
        ],
        hidden=["f=np.linalg.norm, u=np.array([1.0, 2, 3]), v=np.array([-2.0, 0, 1]), share=0.9"],
        mistakes=[
            Mistake(
                "A share of 0 is at u, so there the chord's height must be f(u).",
                "(1 - share) * f(u) + share * f(v)",
                "share * f(u) + (1 - share) * f(v)",
            ),
            Mistake("The place is not always halfway: use `share`.", "share * (v", "0.5 * (v"),
        ],
        hints=["The place is `u + share * (v - u)`. The chord mixes `f(u)` and `f(v)` likewise."],
        explanation="One negative gap proves that a function is not convex. No number of positive "
        "gaps proves that it is: that takes an argument, like the one in the text.",
    ),
    Find(
        name="rate_for_hours",
        title="quick, but not too quick",
        prompt="""
            In the lab choose hours of study, a start of (0, 0) and 150 steps. Find a rate at which
            descent on the cross-entropy brings that loss below 0.4016. The lowest possible is 0.4015.""",
        lab="losses",
        fixed={"dataset": "hours", "slope0": 0, "bias0": 0, "steps": 150},
        goals=[("loss", "<", 0.4016)],
        example={"eta": 1.5},
        also_right={"eta": 1.7},
        hints=["A rate of 1 is too slow, and at 2 it swings."],
        explanation="Rates a little below 1.80 are the quickest that settle. The steep walls set "
        "that limit, and the level floor sets how long the walk then takes.",
    ),
    Repair(
        name="loss_for_signs",
        title="a loss that overflows",
        prompt=r"""
            With labels $s = \pm 1$, a point's loss can be written $\log(1 + e^{-sz})$. This should
            return the mean of that, for any scores `z`. It has two faults.""",
        starter="""
            def loss_for_signs(z, signs):
                return np.sum(np.log(1 + np.exp(-signs * z)))""",
        solution="""
            def loss_for_signs(z, signs):
                return np.mean(np.logaddexp(0, -signs * z))""",
        also_right="def loss_for_signs(z, signs):\n    return cross_entropy([1], z[:, None], signs > 0)",
        cases=[
            "z=np.array([0.5, -1, 2]), signs=np.array([1, 1, -1])",
            "z=np.array([900.0, 3]), signs=np.array([-1, 1])",
        ],
        hidden=["z=np.array([-2000.0, 40, 0, 1]), signs=np.array([1, 1, -1, -1])"],
        mistakes=[
            Mistake("That is a sum, not a mean.", "np.mean", "np.sum"),
            Mistake(
                "`np.exp` overflows for a point that is wrong by more than 709.78.",
                "np.logaddexp(0, -signs * z)",
                "np.log(1 + np.exp(-signs * z))",
            ),
        ],
        hints=["Try a score of 900 with the label −1.", "`np.logaddexp(0, x)` never overflows."],
        explanation="It is the same loss as ours. The product $sz$ is the signed score of the first "
        "figure: positive for a right answer.",
    ),
    Write(
        name="hinge_gradient",
        title="another convex loss",
        marks=3,
        prompt=r"""
            The *hinge loss* charges $\max(0,\, 1 - sz)$ for a point, where $s = 2t - 1$ is its label as
            ±1. Write the gradient of its mean. (Where $sz$ is exactly 1, take the slope to be 0.)""",
        starter="""
            def hinge_gradient(w, phi, t):
                return ...""",
        solution="""
            def hinge_gradient(w, phi, t):
                s = 2 * t - 1
                pays = s * (phi @ w) < 1
                return -(pays * s) @ phi / len(t)""",
        also_right="def hinge_gradient(w, phi, t):\n"
        "    return np.mean([-s * f * (s * f @ w < 1) for f, s in zip(phi, np.where(t, 1, -1))], 0)",
        cases=[
            f"w=np.array([1.0, -0.6]), {THREE}",
            f"w=np.array([3.0, 0.5]), {THREE}",
            f"w=np.array([1.0, 0]), {THREE}",
            "w=np.array([0.5, 1, -1, 0.5]), phi=np.array([[0.0, 1, 2, 1], [1, 3, -1, 1]]), t=np.array([1, 0])",
        ],
        hidden=[f"w=np.array([0.7, 0.4, -0.1]), {PLANE}"],
        mistakes=[
            Mistake("This loss needs labels of ±1, not 0 and 1.", "2 * t - 1", "t"),
            Mistake("That is the perceptron. Here a point pays until sz reaches 1.", "< 1", "< 0"),
            Mistake("That is a sum, not a mean.", " / len(t)", ""),
        ],
        hints=["A point with $sz < 1$ has the gradient $-s\\phi$. Any other point has none."],
        explanation="It is the perceptron's update, made also for points that are right but close. "
        "With chapter 7's penalty, this loss gives the *support vector machine*. It is convex, but "
        "its scores are not probabilities.",
    ),
    Explain(
        name="convex_sum_on_paper",
        title="sums of bowls",
        prompt="""
            The text used the fact that a mean of convex functions is convex. Prove it for two
            functions, from the rule about chords. Is a *product* of convex functions always convex?""",
        hints=["Write the chord rule for each, and add. For the product, try $x$ times $x^2$."],
        explanation=r"""
            At a point $m$ that is the share $s$ of the way from $u$ to $v$, we have
            $f(m) \le (1 - s) f(u) + s f(v)$, and the same for $g$. Add the two and halve them, and that is
            the chord rule for $(f + g)/2$. Products can fail: $x$ and $x^2$ are convex, and $x^3$ is not.
            That is one more reason to turn the likelihood's product into a sum.""",
    ),
]
