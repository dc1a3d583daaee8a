"""The exercises of chapter 13."""

from logitbook.checker.kinds import (
    Analyse,
    Exercise,
    Explain,
    Find,
    Interpret,
    Mistake,
    Predict,
    Write,
)

EXERCISES: list[Exercise] = [
    Predict(
        name="same_walk_guess",
        title="the same walk, a worse well",
        prompt="""
            For one ordinary household, 100 m more has an odds ratio of 0.41, and costs 22 points of
            probability, a little over the average. Another household has a far worse well, and is almost sure to switch.
            What does this model say that 100 m more does there?""",
        options={
            "a": "The same odds ratio, and the same 22 points.",
            "b": "The same odds ratio, and fewer points.",
            "c": "An odds ratio nearer to 1, and the same 22 points.",
        },
        wrong={
            "a": "The step in log-odds is the same. Is the sigmoid equally steep everywhere?",
            "c": "The odds ratio is e to the weight. Does the household come into that?",
        },
        hints=["Work out the odds for 0.95, multiply by 0.41, and turn back into a probability."],
        explanation="The step in log-odds is one weight for everybody. Near the top of the sigmoid, "
        "where it is flat, that step is worth only a few points.",
    ),
    Find(
        name="four_fifths",
        title="a risk ratio to order",
        prompt="""
            In the lab, with the other settings as they start, find a level of arsenic at which
            100 m more has a risk ratio between 0.79 and 0.81. Watch the odds ratio as you search.""",
        lab="effects",
        goals=[("risk", ">", 0.79), ("risk", "<", 0.81)],
        example={"level": 3.35},
        also_right={"level": 3.4},
        hints=["The nearer the probability is to 1, the less of it a step in log-odds removes."],
        explanation="The odds ratio stays at 0.41 throughout. One odds ratio goes with any risk "
        "ratio between itself and 1, according to the probability that you start from.",
    ),
    Write(
        name="moved_probability",
        title="from an odds ratio to a probability",
        prompt="""
            Someone's probability is `p`, strictly between 0 and 1. Something then multiplies their
            odds by `odds_ratio`. Return their new probability.""",
        starter="""
            def moved_probability(p, odds_ratio):
                return ...""",
        solution="""
            def moved_probability(p, odds_ratio):
                odds = odds_ratio * p / (1 - p)
                return odds / (1 + odds)""",
        also_right="def moved_probability(p, odds_ratio):\n"
        "    return sigmoid(np.log(p / (1 - p)) + np.log(odds_ratio))",
        cases=["p=0.6, odds_ratio=2.5", "p=0.9, odds_ratio=0.41"],
        hidden=["p=0.02, odds_ratio=7"],
        mistakes=[
            Mistake(
                "That multiplies the probability, as a risk ratio would. Multiply the odds.",
                "odds / (1 + odds)",
                "odds_ratio * p",
            ),
            Mistake("Those are the new odds. Turn them back.", "odds / (1 + odds)", "odds"),
        ],
        hints=["Odds of 3 are a probability of 3 / (1 + 3)."],
        explanation="An odds ratio alone does not say how much is at stake. You need a `p` too.",
    ),
    Analyse(
        name="association_ratio",
        title="do neighbours help?",
        prompt="""
            In `datasets.wells()`, the column `association` is 1 if someone in the household is active
            in a community organisation. Fit `switch` on distance, arsenic, education and association,
            with no interaction. What is the odds ratio for association? You can work it out in the box.""",
        solution="""
            wells = datasets.wells()
            columns = ["association", "distance", "arsenic", "education"]
            phi = with_bias(np.column_stack([wells[name] for name in columns]))
            weight = newton_fit(phi, wells["switch"])[0]
            association_ratio = np.exp(weight)""",
        also_right="association_ratio = 0.883",
        within=0.005,
        mistakes=[
            Mistake("That is the weight. The odds ratio is e to it.", "np.exp(weight)", "weight"),
            Mistake(
                "That is what association gets with no other feature.",
                ', "distance", "arsenic", "education"',
                "",
            ),
        ],
        hints=["Stack the four columns, add the bias, and call `newton_fit`."],
        explanation="It is 0.88: among households alike in the other three, members switched a "
        "little *less*. But its standard error is large enough for that to be luck: see chapter 14.",
    ),
    Analyse(
        name="arsenic_points",
        title="arsenic, in points",
        prompt="""
            Fit `switch` on distance, arsenic and education, with no interaction. By how many
            *percentage points* does the average probability rise if every household's arsenic is 2,
            compared with every household's being 0.5?""",
        solution="""
            wells = datasets.wells()
            phi = with_bias(np.column_stack([wells["distance"], wells["arsenic"], wells["education"]]))
            w = newton_fit(phi, wells["switch"])
            low, high = average_probability(w, phi, 1, 0.5), average_probability(w, phi, 1, 2)
            arsenic_points = 100 * (high - low)""",
        also_right="arsenic_points = 16.7",
        within=0.3,
        mistakes=[
            Mistake("That is a share. A percentage point is 0.01.", "100 * ", ""),
            Mistake(
                "That is what dividing by 4 gives, which is only an upper limit.",
                "(high - low)",
                "1.5 * w[1] / 4",
            ),
            Mistake(
                "That is the rise as a percentage of the lower probability. Points are a difference.",
                "(high - low)",
                "(high / low - 1)",
            ),
        ],
        hints=["Call `average_probability` twice, for the column that holds the arsenic."],
        explanation="It goes from 45.1% to 61.9%, which is 16.7 points, or a risk ratio of 1.37.",
    ),
    Interpret(
        name="bad_wells_far_away",
        title="another interaction",
        marks=2,
        prompt="""
            Fit `switch` on distance in hundreds of metres, arsenic, and their product. Leave education
            out. Which of these does the fit say?""",
        options={
            "a": "At every level of arsenic, 100 m more changes the log-odds by −0.58.",
            "b": "The worse the well, the more a longer walk lowers the log-odds.",
            "c": "The worse the well, the less a longer walk lowers the log-odds.",
            "d": "At an average level of arsenic, 100 m more changes the log-odds by −0.58.",
        },
        wrong={
            "a": "That is the weight of distance, but distance is in the product too.",
            "c": "Look at the sign of the product's weight, and add it to that of distance.",
            "d": "At which level of arsenic does the product drop out?",
        },
        hints=[
            "The slope along distance is its own weight, plus the product's weight times the arsenic."
        ],
        explanation=r"The slope is $-0.58 - 0.18 \times \text{arsenic}$. The −0.58 is for an arsenic "
        "of 0, which no household here has. The product's standard error is 0.10, so the data leave "
        "even its sign in some doubt.",
    ),
    Explain(
        name="twice_as_likely_in_words",
        title="mend the headline",
        prompt="""
            In a (made-up) study, 50% of those who got no reminder came to their appointment, and 75% of
            those who got one. A newspaper reports the odds ratio as “reminders make patients three times
            as likely to come”. What is wrong? Write a true sentence, and say what you would need to know
            before using the word “make”.""",
        hints=[
            "Work out the odds ratio, the risk ratio and the difference. Who chose who got a reminder?"
        ],
        explanation="""
            The odds went from 1 to 3, but the probability was multiplied by only 1.5. A true sentence:
            “Of every 100 patients with a reminder 75 came, against 50 of those without.” To say that the
            reminders made the difference, we need to know that the two groups were otherwise alike, as
            they would be, but for luck, if a coin had decided who got one.""",
    ),
]
