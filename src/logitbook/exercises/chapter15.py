"""The exercises of chapter 15."""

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
        name="many_knots_guess",
        title="twenty knots",
        prompt="You raise the number of knots for arsenic from 3 to 20. What happens?",
        options={
            "a": "The binned residuals shrink, and the cross-validated loss falls.",
            "b": "The binned residuals shrink, and the cross-validated loss rises.",
            "c": "The binned residuals grow, and the cross-validated loss rises.",
        },
        wrong={
            "a": "Three knots already follow the bend. What is left for 17 more to fit?",
            "c": "The residuals are measured on the rows that the model was fitted to.",
        },
        hints=["Which of the two is worked out on rows that the fit has not seen?"],
        explanation="The extra knots fit the luck of these households. That tidies the residuals, and "
        "does harm on held-out rows. A clean plot of residuals does not show that a model is the best.",
    ),
    Find(
        name="better_than_log",
        title="beyond the logarithm",
        prompt="With no knots, find a power of arsenic with a cross-validated loss below 0.642.",
        lab="residuals",
        goals=[("loss", "<", 0.642)],
        example={"power": -0.7},
        also_right={"power": -0.8},
        hints=["Going from the power 1 to the logarithm helped. Keep going."],
        explanation="A negative power bends more sharply than the logarithm at the low end. The gain is "
        "small, and the logarithm is easier to explain, so either is a reasonable choice.",
    ),
    Analyse(
        name="schooling_gain",
        title="is education straight?",
        prompt="""
            Start from the wells model with distance, the logarithm of arsenic, and education. Now let
            education bend, with one knot at 5 years. By how much does the AIC *fall*?""",
        solution="""
            wells = datasets.wells()
            t, others = wells["switch"], [wells["distance"], np.log(wells["arsenic"])]
            straight = with_bias(np.column_stack([*others, wells["education"]]))
            bent = with_bias(np.column_stack([*others, linear_spline(wells["education"], [5])]))
            before = aic(deviance(newton_fit(straight, t), straight, t), 4)
            after = aic(deviance(newton_fit(bent, t), bent, t), 5)
            schooling_gain = before - after""",
        also_right="schooling_gain = 17.4",
        within=0.5,
        mistakes=[
            Mistake(
                "That is the drop in deviance. AIC charges 2 for the new weight.",
                "t), 5)",
                "t), 4)",
            ),
            Mistake(
                "A fall is the first AIC minus the second.", "before - after", "after - before"
            ),
        ],
        hints=["`linear_spline(education, [5])` gives two columns, so the model gains one weight."],
        explanation="It falls by 17. Switching does not rise over the first five years of school, and "
        "does after them. Plot `binned` along education to see it.",
    ),
    Interpret(
        name="distance_shape",
        title="the same cure for distance?",
        marks=2,
        prompt="""
            The logarithm helped arsenic. In the model with the logarithm of arsenic, and education, compare
            distance with its logarithm by cross-validation. What do you find?""",
        options={
            "a": "The logarithm lowers the held-out loss by more than 0.002.",
            "b": "The two losses are within 0.002 of each other.",
            "c": "The logarithm raises the held-out loss by more than 0.002.",
        },
        wrong=dict.fromkeys(
            "ab", "Run `held_out_scores` for both, and take the mean of `point_losses`."
        ),
        hints=["Copy the chapter's comparison, and change the first column."],
        explanation="The loss rises from 0.6428 to 0.6487. The logarithm says that going from 1 m to 2 m "
        "matters as much as going from 100 m to 200 m, and for a walk it does not.",
    ),
    Analyse(
        name="words_kept",
        title="a smaller spam filter",
        prompt="""
            Chapter 10's mails are `X, is_spam, names = datasets.spambase()`, and `spam_features(X, X)` makes
            their standardised features. Fit them all with an L1 penalty of 0.08. How many of the 57 measures keep a weight that is not zero?""",
        solution="""
            X, is_spam, names = datasets.spambase()
            w = l1_fit(spam_features(X, X), is_spam, lam=0.08)
            words_kept = np.count_nonzero(w[:-1])""",
        also_right="words_kept = 10",
        within=0.5,
        mistakes=[Mistake("That is one too many. Did you count the bias?", "w[:-1]", "w")],
        hints=["`np.count_nonzero` counts them. The last weight is not a measure's."],
        explanation="An L2 penalty would have kept all 57.",
    ),
    Explain(
        name="balanced_in_words",
        title="forty per cent of what?",
        prompt="""
            One loan in fifty goes unpaid. A colleague balances the classes, fits a model, and tells a customer
            that their risk is 40%. What has gone wrong, and roughly what is the risk?""",
        hints=["Balancing multiplied the odds of an unpaid loan by 49."],
        explanation=r"""
            The model describes a world in which half of all loans go unpaid. Its odds are about 49 times too
            high. So odds of $0.4/0.6$ are really about $0.0136$, which is a risk of 1.3%, below the
            average of 2%.""",
    ),
]
