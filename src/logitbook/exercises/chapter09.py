"""The exercises of chapter 9."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

SIX = "p=np.array([0.9, 0.7, 0.6, 0.4, 0.3, 0.1]), t=np.array([1, 0, 1, 1, 1, 0])"
MANY = "p=sigmoid(datasets.parts(80, 4)[0] @ [2, 1] - 2), t=datasets.parts(80, 4)[1]"

EXERCISES: list[Exercise] = [
    Write(
        name="f1_score",
        title="one number from two",
        prompt=r"""
            The *F1 score* combines the precision $P$ and the recall $R$ as $2PR / (P + R)$. Write it for
            a given threshold. If there are no hits, it is 0.""",
        starter="""
            def f1_score(p, t, threshold):
                return ...""",
        solution="""
            def f1_score(p, t, threshold):
                precision, recall = precision_recall(p, t, threshold)
                if not recall > 0:
                    return 0
                return 2 * precision * recall / (precision + recall)""",
        also_right="def f1_score(p, t, threshold):\n"
        "    yes = p >= threshold\n    return 2 * (yes @ t) / (yes.sum() + t.sum())",
        cases=[
            f"{SIX}, threshold=0.5",
            f"{SIX}, threshold=0.95",
            f"{SIX}, threshold=0.2",
            f"{SIX}, threshold=0.6",
            f"{SIX}, threshold=0.7",
            "p=np.array([0.8, 0.3]), t=np.array([0, 1]), threshold=0.5",
        ],
        hidden=[f"{MANY}, threshold=0.3"],
        mistakes=[
            Mistake(
                "That is the ordinary mean, which forgives a very low recall.",
                "2 * precision * recall / (precision + recall)",
                "(precision + recall) / 2",
            ),
            Mistake("With no hits there may be no precision: return 0.", "not recall > 0", "False"),
        ],
        hints=["`precision_recall` gives both. Deal with a recall of 0 before you divide."],
        explanation="F1 is high only when both are. It is popular, but it is no substitute for knowing "
        "what the two kinds of mistake cost.",
    ),
    Predict(
        name="threshold_guess",
        title="a lower bar",
        prompt="You lower the threshold from 0.5 to 0.1. What happens?",
        options={
            "a": "Recall rises, and precision falls.",
            "b": "Precision rises, and recall falls.",
            "c": "Both rise, and the accuracy with them.",
        },
        wrong={
            "b": "Every part that was flagged is still flagged. Can the hits go down?",
            "c": "The newly flagged parts are the doubtful ones. Are most of them faulty?",
        },
        hints=["A lower threshold flags more parts, and less likely ones."],
        explanation="Recall cannot fall when more is flagged. Precision usually does, as here, since "
        "the newly flagged parts are the less likely ones.",
    ),
    Find(
        name="catch_most",
        title="a promise to the customer",
        prompt="Find a threshold that catches at least 85% of the faults, with a precision of at least 0.3.",
        lab="threshold",
        goals=[("recall", ">=", 0.85), ("precision", ">=", 0.3)],
        example={"threshold": 0.07},
        also_right={"threshold": 0.08},
        hints=["Lower the threshold until the recall is just enough, and no further."],
        explanation="A required recall is a common way to set a threshold when nobody can put a price "
        "on a miss.",
    ),
    Repair(
        name="total_cost",
        title="the bill",
        prompt="This should return the total cost of the mistakes at a threshold. It has two faults.",
        starter="""
            def total_cost(p, t, threshold, alarm_cost, miss_cost):
                _, misses, false_alarms, _ = confusion(p, t)
                return alarm_cost * false_alarms + miss_cost * misses""",
        solution="""
            def total_cost(p, t, threshold, alarm_cost, miss_cost):
                _, false_alarms, misses, _ = confusion(p, t, threshold)
                return alarm_cost * false_alarms + miss_cost * misses""",
        also_right="def total_cost(p, t, threshold, a, m):\n"
        "    return np.sum(np.where(p >= threshold, a * (1 - t), m * t))",
        cases=[
            f"{SIX}, threshold=0.65, alarm_cost=1, miss_cost=10",
            f"{SIX}, threshold=0.2, alarm_cost=3, miss_cost=5",
            f"{SIX}, threshold=0.7, alarm_cost=2, miss_cost=9",
            f"{SIX}, threshold=0.4, alarm_cost=2, miss_cost=9",
        ],
        hidden=[f"{MANY}, threshold=0.15, alarm_cost=2, miss_cost=7"],
        mistakes=[
            Mistake(
                "Misses and false alarms have changed places.",
                "false_alarms, misses",
                "misses, false_alarms",
            ),
            Mistake(
                "The threshold is never used.", "confusion(p, t, threshold)", "confusion(p, t)"
            ),
        ],
        hints=["Read the first line of `confusion`. Then see which argument goes unused."],
        explanation="Libraries order these four counts in different ways, so always try a case that "
        "you can count by hand.",
    ),
    Write(
        name="pairs_won",
        title="the area, by counting",
        marks=3,
        prompt="""
            Compute the area under the ROC curve without the curve: call neither `roc` nor
            `area_under_roc`. Of all the pairs of one positive and one negative, return the share in
            which the positive has the higher `p`. A tie counts as half.""",
        starter="""
            def pairs_won(p, t):
                return ...""",
        solution="""
            def pairs_won(p, t):
                gaps = p[t == 1][:, None] - p[t == 0]
                return np.mean((gaps > 0) + 0.5 * (gaps == 0))""",
        also_right="def pairs_won(p, t):\n"
        "    return np.mean([(np.sign(a - b) + 1) / 2 for a in p[t > 0] for b in p[t < 1]])",
        ruled_out=["area_under_roc", "roc"],
        cases=[SIX, "p=np.array([0.8, 0.5, 0.5, 0.2]), t=np.array([1, 1, 0, 0])"],
        hidden=[MANY, "p=np.array([0.3, 0.3, 0.3, 0.6, 0.1]), t=np.array([0, 1, 0, 0, 1])"],
        mistakes=[
            Mistake("A tie counts as half a win.", " + 0.5 * (gaps == 0)", ""),
            Mistake("That counts the pairs that the negative wins.", "gaps > 0", "gaps < 0"),
        ],
        hints=["A column minus a row gives a table of every difference, as in chapter 2."],
        explanation="It equals `area_under_roc` exactly. Only the order of the probabilities enters, "
        "which is why the area says nothing about calibration.",
    ),
    Explain(
        name="rare_in_words",
        title="a rarer fault",
        prompt="""
            At some threshold a test has a recall of 0.9 and a false-alarm rate of 0.1. What is its
            precision if half of the parts are faulty? And if one in a thousand is?""",
        hints=["Count the hits and the false alarms among 10,000 parts."],
        explanation="""
            With 5,000 faulty there are 4,500 hits and 500 false alarms: a precision of 0.9. With 10 faulty
            there are 9 hits and 999 false alarms: a precision of under 0.01. The test and its ROC curve are
            the same in both. When faults are rare, even a good test's alarms are mostly false.""",
    ),
]
