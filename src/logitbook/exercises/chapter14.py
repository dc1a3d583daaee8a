"""The exercises of chapter 14."""

from logitbook.checker.kinds import (
    Analyse,
    Exercise,
    Explain,
    Find,
    Interpret,
    Mistake,
    Predict,
)

EXERCISES: list[Exercise] = [
    Predict(
        name="more_data_guess",
        title="four times the data",
        prompt="Each sample grows from 50 rows to 200. What happens to the 95% intervals?",
        options={
            "a": "They get about half as wide, and nearly all of them now catch the truth.",
            "b": "They get about half as wide, and about one in twenty still misses.",
            "c": "They get about a quarter as wide, and about one in twenty still misses.",
        },
        wrong={
            "a": "The fits come closer to the truth, but what happens to the intervals around them?",
            "c": "Look at the square root in the standard error.",
        },
        hints=[r"With one weight, the standard error is $1/\sqrt{n L''}$."],
        explanation="The errors and the intervals shrink together, by the square root of 4. More data "
        "buys a narrower interval, and the chance of a miss stays where we set it.",
    ),
    Find(
        name="enough_rows",
        title="plan a study",
        prompt="""
            You expect a true slope of 0.5, and want a study with about an 80% chance of reaching
            p < 0.05. In the lab, with the seed at 0, find a sample size for which from 72% to 88% of
            the samples do.""",
        lab="sampling",
        fixed={"slope": 0.5},
        goals=[("significant", ">=", 72), ("significant", "<=", 88)],
        example={"n": 140},
        also_right={"n": 150},
        hints=["For a power of 80%, the true slope must be about 2.8 standard errors from zero."],
        explanation="It takes about 140 rows. With 50, most studies would miss this real effect.",
    ),
    Interpret(
        name="what_p_says",
        title="a p-value of 0.11",
        prompt="""
            In a (made-up) study, a drug has an odds ratio of 0.62 for falling ill, with an interval of
            0.35 to 1.11, and p = 0.11. What follows?""",
        options={
            "a": "The drug makes no difference.",
            "b": "There is an 11% chance that the drug makes no difference.",
            "c": "The drug might make no difference, or might halve the odds: this study cannot tell.",
            "d": "There is an 89% chance that a second study would find an odds ratio below 1.",
        },
        wrong={
            "a": "An odds ratio of 1 is in the interval. What else is?",
            "b": "A p-value is worked out by assuming that the weight is zero.",
            "d": "A p-value describes studies in a world where the weight is zero.",
        },
        hints=["Read both ends of the interval."],
        explanation="The interval holds 1, and it holds 0.5. The data do not choose between them.",
    ),
    Analyse(
        name="species_drop",
        title="two weights at once",
        prompt="""
            Take the 333 birds of `datasets.penguins()` whose sex is known. Fit their sex on
            `bill_depth_mm`, and then on that and the species. By how much does the deviance drop?""",
        solution="""
            birds = datasets.penguins()
            known = birds["sex"] != ""
            male, depth = 1.0 * (birds["sex"][known] == "male"), birds["bill_depth_mm"][known]
            species = indicators(birds["species"][known], ["Chinstrap", "Gentoo"])
            small, large = with_bias(depth), with_bias(np.column_stack([depth, species]))
            before = deviance(newton_fit(small, male), small, male)
            after = deviance(newton_fit(large, male), large, male)
            species_drop = before - after""",
        also_right="species_drop = 152.3",
        within=0.6,
        mistakes=[
            Mistake(
                "That is the change in the log-likelihood. The deviance is twice it.",
                "before - after",
                "(before - after) / 2",
            ),
            Mistake(
                "That is the larger model's deviance. Give the drop.", "before - after", "after"
            ),
            Mistake(
                "A drop is the first deviance minus the second.", "before - after", "after - before"
            ),
        ],
        hints=["Three species need two indicators: see chapter 13's `indicators`."],
        explanation="Two useless weights would lower it by about 2, so this is far beyond luck. Yet each "
        "species is about half male: it helps only by saying what a deep bill is, for that bird.",
    ),
    Analyse(
        name="least_per_hour",
        title="the low end",
        prompt="""
            For the twenty students of `datasets.hours_of_study()`, what is the low end of the 95%
            *profile* interval for the *odds ratio* of one more hour?""",
        solution="""
            hours, passed = datasets.hours_of_study()
            phi = with_bias(hours)
            w = newton_fit(phi, passed)
            low = profile_interval(w, phi, passed, 0)[0]
            least_per_hour = np.exp(low)""",
        also_right="least_per_hour = 1.70",
        within=0.02,
        mistakes=[
            Mistake("That is the end for the weight. Raise e to it.", "np.exp(low)", "low"),
            Mistake(
                "That is the end of Wald's interval.",
                "profile_interval(w, phi, passed, 0)[0]",
                "w[0] - 1.96 * standard_errors(w, phi)[0]",
            ),
        ],
        hints=["`profile_interval(w, phi, t, 0)` gives both ends for the slope."],
        explanation="Wald's interval starts at 1.31. With twenty rows the two differ, and both are rough.",
    ),
    Explain(
        name="subgroups_in_words",
        title="it works for one group",
        prompt="""
            A (made-up) trial finds no clear effect of a drug. Its authors then look at twenty separate groups
            of patients, and report that it works in one of them, with p = 0.03. What do you make of that?
            What would persuade you?""",
        hints=["If the drug does nothing, how often does at least one of twenty tests reach 0.05?"],
        explanation="""
            A useless drug gives at least one p below 0.05 in twenty independent tests about 64% of the time,
            so this is little evidence. Multiplied by 20, the p-value is 0.6. A new trial in that group, with
            the question fixed beforehand, would be a real test.""",
    ),
]
