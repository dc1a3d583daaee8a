"""The exercises of chapter 8."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

TRAINING = "training=np.array([[1.0, 10], [3, 30], [2, 50]])"

EXERCISES: list[Exercise] = [
    Repair(
        name="to_unit_range",
        title="another way to rescale",
        prompt="""
            This should rescale each column of `new` so that the smallest *training* value of that
            column becomes 0 and the largest becomes 1. It has two faults.""",
        starter="""
            def to_unit_range(new, training):
                low, high = new.min(), new.max()
                return (new - low) / (high - low)""",
        solution="""
            def to_unit_range(new, training):
                low, high = training.min(axis=0), training.max(axis=0)
                return (new - low) / (high - low)""",
        also_right="def to_unit_range(new, training):\n"
        "    return (new - np.min(training, 0)) / np.ptp(training, axis=0)",
        cases=[
            f"new=np.array([[2.0, 20], [5, 10]]), {TRAINING}",
            f"new=np.array([[0.0, 70], [1, 30], [3, 40]]), {TRAINING}",
            "new=np.array([[1.0, 0, 4]]), training=np.array([[0.0, -2, 8], [4, 3, 6]])",
        ],
        hidden=["new=datasets.island(4, 1)[0], training=datasets.island(9, 2)[0]"],
        mistakes=[
            Mistake("The limits must come from the training rows.", "training.m", "new.m"),
            Mistake("Each column needs limits of its own: use `axis=0`.", "axis=0", ""),
        ],
        hints=["Whose smallest value? And of the whole table, or of each column?"],
        explanation="New rows may land outside 0 to 1, and that is right. The same measurement must "
        "always give the same feature, whatever other rows arrive with it.",
    ),
    Predict(
        name="degree_guess",
        title="more features",
        prompt="With almost no penalty, the degree goes up from 2 to 8. What happens to the loss on the training points, and to the loss on new points from the same island?",
        options={
            "a": "Both fall: the model can do all that it did before, and more.",
            "b": "It falls on the training points, and rises on the new ones.",
            "c": "Both rise: the extra features get in the way.",
        },
        wrong={
            "a": "It can, but it picks its weights by looking at the training points alone.",
            "c": "It could set the extra weights to zero, so the training loss cannot rise.",
        },
        hints=["The true shape is a circle. What is left for the extra 39 weights to fit?"],
        explanation="The extra features have only the luck of these hundred labels to describe, and "
        "new points have different luck.",
    ),
    Find(
        name="tamed",
        title="tame degree eight",
        prompt="At degree 8, on training sample 2 (where the lab starts), find a λ with a validation loss below 0.31.",
        lab="features",
        fixed={"degree": 8},
        goals=[("validation", "<", 0.31)],
        example={"lam": 0.005},
        also_right={"lam": 0.012},
        hints=["Too little overfits and too much underfits. Move a factor of ten at a time."],
        explanation="Here, a flexible model with a well-chosen penalty does as well as the model with "
        "exactly the right features. It need not, but it is worth a try when you do not know them.",
    ),
    Write(
        name="in_original_units",
        title="back to degrees",
        marks=3,
        prompt="""
            The weights `w` (bias last) were fitted to `with_bias(standardise(X, X))`. Return the weights
            that give the same scores on `with_bias(X)`.""",
        starter="""
            def in_original_units(w, X):
                return ...""",
        solution="""
            def in_original_units(w, X):
                slopes = w[:-1] / X.std(axis=0)
                return np.append(slopes, w[-1] - slopes @ X.mean(axis=0))""",
        also_right="def in_original_units(w, X):\n"
        "    return np.linalg.lstsq(with_bias(X), with_bias(standardise(X, X)) @ w)[0]",
        cases=[
            "w=np.array([4.0, 1]), X=np.array([[8.0], [12]])",
            "w=np.array([1.0, -2, 0.5]), X=np.array([[1.0, 10], [3, 30], [2, 50], [6, 10]])",
            "w=np.array([1.0, 2, -1, 3]), X=np.array([[1.0, 0, 5], [3, 1, 2], [2, 4, 2], [6, 1, 1], [0, 2, 9]])",
        ],
        hidden=["w=np.array([0.3, 1.5, -1]), X=datasets.island(7, 1)[0]"],
        mistakes=[
            Mistake("Taking off the means changes the bias.", " - slopes @ X.mean(axis=0)", ""),
            Mistake("A feature was divided by its spread, so its weight is too.", "] / X", "] * X"),
        ],
        hints=[r"Multiply out $w_1 (x - \text{mean}) / \text{spread} + \text{bias}$."],
        explanation="Standardise in order to train, and convert back in order to explain.",
    ),
    Write(
        name="fold",
        title="taking turns",
        prompt="""
            In *cross-validation* each row takes a turn at being held out. Write `fold(n, k, turn)`.
            Of the row numbers 0 to `n` − 1, hold out every `k`-th, starting at `turn`. Return
            `(training rows, validation rows)`, each in rising order.""",
        starter="""
            def fold(n, k, turn):
                return ...""",
        solution="""
            def fold(n, k, turn):
                rows = np.arange(n)
                held_out = rows % k == turn
                return rows[~held_out], rows[held_out]""",
        also_right="def fold(n, k, turn):\n"
        "    return [i for i in range(n) if i % k != turn], range(turn, n, k)",
        cases=["n=6, k=3, turn=0", "n=7, k=3, turn=2", "n=7, k=3, turn=0", "n=6, k=4, turn=1"],
        hidden=["n=23, k=5, turn=4"],
        mistakes=[
            Mistake("The held-out rows are in the training set too.", "rows[~held_out]", "rows"),
            Mistake(
                "The two lists have changed places: the training rows come first.",
                "rows[~held_out], rows[held_out]",
                "rows[held_out], rows[~held_out]",
            ),
        ],
        hints=["`rows % k == turn` marks the rows to hold out, and `~` reverses the marks."],
        explanation="Fit once for each turn, and average the $k$ validation losses. Every row is used "
        "for judging, which matters when rows are few.",
    ),
    Explain(
        name="test_set_in_words",
        title="the best of a thousand",
        prompt="""
            A colleague tries a thousand sets of features, and reports the best validation accuracy of them
            all as the model's accuracy. Why is that too hopeful, though no model was trained on those
            rows? What should they report?""",
        hints=["Imagine a thousand models that all guess at random."],
        explanation="""
            Each figure is the model's true quality plus the luck of those rows, and taking the best of a
            thousand selects for luck too. The choice was itself a kind of training on the validation
            rows. They should judge the one chosen model on test rows that played no part in anything.""",
    ),
]
