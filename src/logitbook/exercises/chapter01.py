"""The exercises of chapter 1."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

EXERCISES: list[Exercise] = [
    Predict(
        name="shift_guess",
        title="which way does it move?",
        prompt="Start from $a = -2$, $b = 0$, and raise $b$ to 2. What happens to the curve?",
        options={
            "a": "It slides to the left.",
            "b": "It slides to the right.",
            "c": "It gets steeper, and stays where it is.",
            "d": "It lifts, so that its right end goes above 1.",
        },
        wrong={
            "a": "Work out where ax + b is 0, first with b = 0 and then with b = 2.",
            "c": "Steepness is about how quickly ax + b changes with x, and b has no part in that.",
            "d": "The denominator is always more than 1, so the curve can never pass 1.",
        },
        hints=["The curve is at one half where $ax + b = 0$. Where is that, before and after?"],
        explanation="The curve is at one half where $-2x + b = 0$. That place moves from $x = 0$ "
        "to $x = 1$, and the whole curve goes with it.",
    ),
    Find(
        name="tutor_curve",
        title="a curve to order",
        prompt="""
            A tutor says: "With 3 hours of study your chances are even, and each further hour
            triples your odds." Find the $a$ and $b$ of that curve. The lab's midpoint must be
            within 0.05 of 3, and its odds factor within 0.1 of 3.""",
        lab="curve",
        fixed={"dataset": "hours"},
        goals=[
            ("midpoint", ">", 2.95),
            ("midpoint", "<", 3.05),
            ("odds", ">", 2.9),
            ("odds", "<", 3.1),
        ],
        example={"a": -1.1, "b": 3.3},
        also_right={"a": -1.08, "b": 3.26},
        hints=[
            "The odds factor depends on $a$ alone, so settle $a$ first.",
            r"Solve $e^{-a} = 3$, and then $-b/a = 3$.",
        ],
        explanation=r"$e^{-a} = 3$ gives $a = -\log 3 \approx -1.1$, and then $b = -3a \approx 3.3$.",
    ),
    Write(
        name="x_for",
        title="run the curve backwards",
        prompt="""
            How many hours give a 90% chance? Write `x_for(p, a, b)`, the $x$ at which the curve
            has the height `p`. You may take `p` to be strictly between 0 and 1, and `a` not to be
            0. The natural logarithm is `np.log`.""",
        starter="""
            def x_for(p, a, b):
                return ...""",
        solution="""
            def x_for(p, a, b):
                return (np.log((1 - p) / p) - b) / a""",
        also_right="def x_for(p, a, b):\n    import math\n    return -b / a + math.log(1 / p - 1) / a",
        cases=["p=0.5, a=-2.0, b=3.0", "p=0.9, a=-1.5, b=4.0", "p=0.2, a=1.0, b=-1.0"],
        hidden=["p=0.01, a=-0.3, b=-2.0", "p=0.75, a=4.0, b=0.5"],
        mistakes=[
            Mistake(
                "That is the other sign convention. In this chapter e^(ax + b) is (1 − p) / p, "
                "the odds against.",
                "(1 - p) / p",
                "p / (1 - p)",
            ),
            Mistake("Moving b to the other side of the equation changes its sign.", "- b", "+ b"),
            Mistake("The logarithm that undoes e is `np.log`, not `np.log10`.", "log(", "log10("),
        ],
        hints=[
            r"Start from $p = 1 / (1 + e^{ax+b})$ and get $e^{ax+b}$ alone on one side.",
            r"$e^{ax+b} = (1-p)/p$. Take the logarithm of both sides.",
        ],
        explanation=r"From $e^{ax+b} = (1-p)/p$ comes $ax + b = \log((1-p)/p)$. At $p = 0.5$ the "
        r"logarithm is 0, which leaves the midpoint $-b/a$.",
    ),
    Repair(
        name="curve_from",
        title="steepness and midpoint",
        prompt="""
            It can be handier to describe a curve by its steepness and its midpoint. This function
            should give a curve that **rises** when `steepness` is positive, and is at one half
            where `x` equals `midpoint`. One more unit of `x` should multiply the odds by
            $e^{\\text{steepness}}$. Mend it.""",
        starter="""
            def curve_from(x, steepness, midpoint):
                return 1 / (1 + np.exp(steepness * x - midpoint))""",
        solution="""
            def curve_from(x, steepness, midpoint):
                return 1 / (1 + np.exp(-steepness * (x - midpoint)))""",
        also_right="def curve_from(x, k, m):\n    return list(curve(x, -k, k * m))",
        cases=[
            "x=np.array([0.0, 1.0, 2.0]), steepness=2.0, midpoint=1.0",
            "x=np.array([-3.0, 0.5]), steepness=0.5, midpoint=-2.0",
        ],
        hidden=["x=np.array([4.0, 5.0, 7.0, 9.0]), steepness=-1.5, midpoint=6.0"],
        mistakes=[
            Mistake(
                "The midpoint is right, but the curve falls. With this book's sign convention, a "
                "rising curve needs a negative number in front of x.",
                "-steepness",
                "steepness",
            ),
            Mistake(
                "It rises now, but the exponent must be 0 where x equals the midpoint.",
                "-steepness * (x - midpoint)",
                "-steepness * x + midpoint",
            ),
        ],
        hints=[
            "There are two faults. Does the curve rise? Is the exponent 0 at `x = midpoint`?",
            "Subtract the midpoint from `x` before you multiply.",
        ],
        explanation="The exponent must be 0 at the midpoint, and must fall as $x$ grows. In the "
        r"chapter's terms, $a = -\text{steepness}$ and $b = \text{steepness} \times \text{midpoint}$.",
    ),
    Write(
        name="log_chance_of_no",
        title="the chance of a no",
        marks=3,
        prompt="""
            Where the curve has rounded to 1, `1 - curve(x, a, b)` is exactly 0, although the true
            chance of a no is small and not zero. Write `log_chance_of_no(x, a, b)` without that
            subtraction, and return its **natural logarithm** (`np.log`), which makes tiny chances
            easy to compare. It must work for $ax + b$ anywhere from $-600$ to $1000$.""",
        starter="""
            def log_chance_of_no(x, a, b):
                return ...""",
        solution="""
            def log_chance_of_no(x, a, b):
                return np.log(curve(x, -a, -b))""",
        also_right="def log_chance_of_no(x, a, b):\n    return -np.logaddexp(0, -(a * x + b))",
        cases=["x=1.0, a=-1.0, b=0.5", "x=25.0, a=-2.0, b=0.0", "x=500.0, a=2.0, b=0.0"],
        hidden=["x=-100.0, a=5.0, b=-20.0", "x=0.3, a=2.0, b=1.0", "x=-400.0, a=-2.0, b=5.0"],
        mistakes=[
            Mistake(
                "The curve rounded to exactly 1, so this is log(0). Avoid subtracting from 1.",
                "curve(x, -a, -b)",
                "1 - curve(x, a, b)",
            ),
            Mistake(
                "The algebra is right, but `np.exp` overflowed, and infinity over infinity is NaN.",
                "curve(x, -a, -b)",
                "np.exp(a * x + b) / (1 + np.exp(a * x + b))",
            ),
            Mistake("That is the chance of a yes.", "-a, -b", "a, b"),
            Mistake("Return the logarithm of the chance.", "np.log(", "("),
        ],
        hints=[
            r"On paper, $1 - \dfrac{1}{1 + e^z} = \dfrac{e^z}{1 + e^z}$. Divide top and bottom by $e^z$.",
            r"You get $1/(1 + e^{-z})$: the same curve, with the signs of $a$ and $b$ changed.",
        ],
        explanation="The curve is symmetric: the chance of a no at $z$ is the chance of a yes at "
        "$-z$. Computed that way, no two nearly equal numbers are subtracted, and `curve` "
        "already guards against overflow.",
    ),
    Explain(
        name="odds_in_words",
        title="twice the odds",
        prompt="""
            A friend reads that one more hour of study doubles the odds of passing, and concludes:
            "So my 60% becomes 120%." What is the right figure, and what has your friend mixed up?""",
        hints=["Turn 60% into odds, double them, and turn the result back into a probability."],
        explanation="""
            A probability of 0.6 is odds of $0.6 / 0.4 = 1.5$. Doubled, the odds are 3, and the
            probability is $3 / (1 + 3) = 0.75$. Your friend doubled the probability in place of
            the odds. The two are close only when both are small.""",
    ),
]
