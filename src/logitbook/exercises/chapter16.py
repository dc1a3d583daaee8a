"""The exercises of chapter 16."""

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
        name="travel_guess",
        title="a sicker hospital",
        prompt="""
            Suppose that in another hospital every patient's true log-odds are 2 higher than our model says.
            Which check would show that something is wrong?""",
        options={
            "a": "The ROC curve, which would fall to the diagonal.",
            "b": "The calibration plot, which would lie above the diagonal.",
            "c": "Neither, since the order of the patients is still right.",
        },
        wrong={
            "a": "The ROC curve looks only at the order. Does the model still rank them rightly?",
            "c": "The order is right. But of those who are given 50%, how many are ill?",
        },
        hints=[r"A score of 0 would really mean $\sigma(2)$, which is 0.88."],
        explanation="The model would rank the patients as well as any could, and every probability "
        "would be too low. Ranking and calibration must be checked separately.",
    ),
    Find(
        name="few_missed",
        title="nine in ten",
        prompt="""
            Train in Cleveland and test in Budapest. Find a threshold with a recall of at least 0.9, and a
            precision of at least 0.52.""",
        lab="hospitals",
        goals=[("recall", ">=", 0.9), ("precision", ">=", 0.52)],
        example={"threshold": 0.2},
        also_right={"threshold": 0.19},
        hints=["Lower the threshold until the recall is just enough."],
        explanation="Nearly half of the alarms are then false. And since Budapest has now chosen the "
        "threshold, its figures at that threshold are no longer a clean test.",
    ),
    Analyse(
        name="women_ratio",
        title="one hospital at a time",
        prompt="""
            Use all 920 patients of `datasets.heart()`. Fit `disease` on sex and on the hospital, and nothing
            else. What is the odds ratio for women, against men in the same hospital?""",
        solution="""
            heart = datasets.heart()
            sites = indicators(heart["hospital"], ["Budapest", "Long Beach", "Switzerland"])
            phi = with_bias(np.column_stack([heart["sex"] == "female", sites]))
            weight = newton_fit(phi, 1.0 * (heart["disease"] == "yes"))[0]
            women_ratio = np.exp(weight)""",
        also_right="women_ratio = 0.28",
        within=0.01,
        mistakes=[
            Mistake("That is the weight. The odds ratio is e to it.", "np.exp(weight)", "weight"),
            Mistake("That is the odds ratio with the hospital left out.", ", sites]", "]"),
            Mistake("That is for men, against women.", '"female"', '"male"'),
        ],
        hints=["Four hospitals need three indicators."],
        explanation="With the hospital left out it is 0.20. The two sickest hospitals saw hardly any "
        "women, which explains part of that gap, and only a small part.",
    ),
    Analyse(
        name="homeward_auc",
        title="the other way round",
        prompt="""
            Fit the chapter's features to the patients of Budapest *and* Switzerland who have no gap in them,
            but leave out `st_depression`, the last column before the bias. What is the AUC in Cleveland?""",
        solution="""
            heart = datasets.heart()
            phi, ill = heart_features(heart), 1.0 * (heart["disease"] == "yes")
            whole, home = ~np.isnan(phi).any(axis=1), heart["hospital"] == "Cleveland"
            abroad = whole & np.isin(heart["hospital"], ["Budapest", "Switzerland"])
            phi = np.delete(phi, 7, axis=1)
            w = newton_fit(phi[abroad], ill[abroad])
            homeward_auc = area_under_roc(sigmoid(phi[home] @ w), ill[home])""",
        also_right="homeward_auc = 0.849",
        within=0.003,
        mistakes=[
            Mistake(
                "That is the AUC on the training patients.",
                "phi[home] @ w), ill[home]",
                "phi[abroad] @ w), ill[abroad]",
            ),
            Mistake(
                "That is the AUC with `st_depression` left in.", "np.delete(phi, 7, axis=1)", "phi"
            ),
        ],
        hints=["`np.delete(phi, 7, axis=1)` drops that column, and `np.isin` picks the hospitals."],
        explanation="With no reading from the ECG, a model from abroad still ranks Cleveland's patients "
        "fairly well.",
    ),
    Interpret(
        name="who_is_missing",
        title="who was left out?",
        marks=2,
        prompt="""
            In Long Beach, 56 of the 200 patients have a gap in a feature. Compare their share of disease with
            that of the 144 who were tested. What should the report say?""",
        options={
            "a": "They were ill about as often, within 5 points, so the gaps do not matter.",
            "b": "They were ill less often, so our figures may not hold for the whole hospital.",
            "c": "They were ill more often, so our figures may not hold for the whole hospital.",
        },
        wrong=dict.fromkeys(
            "ac",
            "Take the mean of `t` where the hospital is Long Beach, for `whole` and for `~whole`.",
        ),
        hints=["`~whole` marks the rows with a gap."],
        explanation="Of those with a gap 35 in 56 were ill, or 62%, against 79% of the rest. Even equal "
        "shares would not have shown that the model works for patients whom it cannot score.",
    ),
    Explain(
        name="app_in_words",
        title="an app for everyone",
        prompt="""
            A company wants to put the Cleveland model into an app, with which anyone can learn their chance of
            heart disease. It quotes the AUC of 0.88 from Budapest. Give three objections from this chapter.""",
        hints=["Who was in the data? What does an AUC not tell you? Whose illness was missed?"],
        explanation="""
            Every patient here had been referred for an angiogram, and about half were ill, so the model has
            not been checked on the public at all. An AUC says nothing about calibration, and the probabilities
            were already far off in Switzerland. It quotes the best of three hospitals. And at a threshold of
            0.5 the model missed 15 of the 25 ill women, whom the app would have reassured.""",
    ),
]
