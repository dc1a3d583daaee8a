"""The exercises of chapter 7."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

THREE = "phi=np.array([[1.0, 1], [-2, 1], [0.5, 1]]), t=np.array([1.0, 0, 0])"
PLANE = "phi=datasets.plane(2, 3, 12)[0], t=datasets.plane(2, 3, 12)[1]"
WIDE = "phi=np.array([[0.0, 1, 2, -1, 1], [1, 3, -1, 0, 1]]), t=np.array([1.0, 0])"
BIAS = "The last weight is the bias, which is not penalised."

EXERCISES: list[Exercise] = [
    Predict(
        name="flip_guess",
        title="one wrong label",
        prompt="""
            With no penalty, the ten points have no best fit. You flip one label. For how many of the
            ten possible flips is there then a best fit?""",
        options={"a": "All ten.", "b": "Eight.", "c": "Two.", "d": "None."},
        wrong={
            "a": "Try flipping a point next to the gap. Can one cut still divide the classes?",
            "c": "Those two are the exceptions. What happens with the others?",
            "d": "Once the classes overlap, an ever steeper curve makes some point pay ever more.",
        },
        hints=["Write out the row of labels after each flip. Is it still all 0s and then all 1s?"],
        explanation="Flipping either of the middle points only moves the gap along by one place. "
        "Each of the other eight flips makes the classes overlap.",
    ),
    Find(
        name="gentle_slope",
        title="a slope of two",
        prompt="With no label flipped, find a λ that gives a slope between 1.9 and 2.1.",
        lab="penalty",
        goals=[("slope", ">", 1.9), ("slope", "<", 2.1)],
        example={"lam": 0.045},
        also_right={"lam": 0.048},
        hints=["Read it off the third panel, then use the number box."],
        explanation="On separable data you can have any steepness that you like. It reflects your choice "
        "of λ, and the data only insist that it is positive.",
    ),
    Repair(
        name="shrinking_step",
        title="a step that shrinks too much",
        prompt="""
            This should take one step of descent on the penalised loss, and return the new weights.
            It has two faults, both in the line that shrinks.""",
        starter="""
            def shrinking_step(w, phi, t, lam, eta):
                gradient = cross_entropy_gradient(w, phi, t)
                shrunk = w * (1 - lam)
                return shrunk - eta * gradient""",
        solution="""
            def shrinking_step(w, phi, t, lam, eta):
                gradient = cross_entropy_gradient(w, phi, t)
                shrunk = np.append(w[:-1] * (1 - eta * lam), w[-1])
                return shrunk - eta * gradient""",
        also_right="def shrinking_step(w, phi, t, lam, eta):\n"
        "    return w - eta * penalised_gradient(w, phi, t, lam)",
        cases=[
            f"w=np.array([2.0, -1]), {THREE}, lam=0.1, eta=0.5",
            f"w=np.array([-1.0, 3]), {THREE}, lam=0.4, eta=2.0",
            f"w=np.array([0.5, 1, -1, 2, 0.5]), {WIDE}, lam=0.2, eta=0.25",
        ],
        hidden=[f"w=np.array([1.0, 2, 3]), {PLANE}, lam=0.05, eta=0.3"],
        mistakes=[
            Mistake(BIAS, "w[-1])", "w[-1] * (1 - eta * lam))"),
            Mistake("The rate multiplies the penalty's gradient too.", "eta * lam", "lam"),
        ],
        hints=["Which weight should be left alone? And what should happen when `eta` is 0?"],
        explanation="Each weight but the bias is multiplied by $1 - \\eta\\lambda$ at every step, "
        "which is why the L2 penalty is also called *weight decay*.",
    ),
    Write(
        name="l1_loss",
        title="a penalty with corners",
        prompt=r"""
            The *L1 penalty* charges $\lambda \sum_j |w_j|$, with no half, and again spares the bias.
            Write the cross-entropy plus that penalty.""",
        starter="""
            def l1_loss(w, phi, t, lam):
                return ...""",
        solution="""
            def l1_loss(w, phi, t, lam):
                return cross_entropy(w, phi, t) + lam * np.sum(np.abs(w[:-1]))""",
        also_right="def l1_loss(w, phi, t, lam):\n"
        "    return cross_entropy(w, phi, t) + sum(lam * abs(v) for v in w) - lam * abs(w[-1])",
        cases=[
            f"w=np.array([-2.0, 0.5]), {THREE}, lam=0.1",
            "w=np.array([1.0, -3, 2]), phi=np.array([[2.0, 1, 1], [-1, 2, 1]]), t=np.array([0.0, 1]), lam=0.5",
            f"w=np.array([0.5, 1, -1, 2, -0.5]), {WIDE}, lam=0.2",
        ],
        hidden=[f"w=np.array([0.7, -0.4, -0.1]), {PLANE}, lam=2.0"],
        mistakes=[
            Mistake(BIAS, "w[:-1]", "w"),
            Mistake("A negative weight must pay too.", "np.abs(w[:-1])", "w[:-1]"),
        ],
        hints=["`w[:-1]` is every weight but the last, and `np.abs` drops the signs."],
        explanation="The L2 penalty's pull fades as a weight nears zero. This one pulls with the "
        "full force λ all the way, so weak weights end at exactly zero, and their features drop out.",
    ),
    Write(
        name="is_separable",
        title="will it run away?",
        marks=3,
        prompt="""
            For one feature `x` and labels `t` of both kinds, return `True` if the unpenalised fit
            runs away: that is, if there is a cut with no 0 on one side of it and no 1 on the other.
            Points may lie exactly on the cut, `x` need not be sorted, and the 1s may be on either side.""",
        starter="""
            def is_separable(x, t):
                return ...""",
        solution="""
            def is_separable(x, t):
                zeros, ones = x[t == 0], x[t == 1]
                return zeros.max() <= ones.min() or ones.max() <= zeros.min()""",
        also_right="def is_separable(x, t):\n    gaps = x[t == 1][:, None] - x[t == 0]\n"
        "    return bool((gaps >= 0).all() or (gaps <= 0).all())",
        cases=[
            "x=np.array([1.0, 3, 2]), t=np.array([0, 1, 0])",
            "x=np.array([1.0, 2, 3]), t=np.array([0, 1, 0])",
            "x=np.array([1.0, 2, 3]), t=np.array([1, 1, 0])",
            "x=np.array([1.0, 2, 2, 3]), t=np.array([0, 0, 1, 1])",
            "x=np.array([1.0, 2, 3, 4]), t=np.array([1, 0, 1, 0])",
            "x=np.array([1.0, 2, 3, 4]), t=np.array([0, 1, 0, 1])",
            "x=np.array([1.0, 2, 3]), t=np.array([1, 0, 1])",
            "x=np.array([3.0, 2, 2, 1]), t=np.array([0, 0, 1, 1])",
        ],
        hidden=[
            "x=datasets.hours_of_study()[0], t=datasets.hours_of_study()[1]",
            "x=np.array([5.0, 4, 4, 1]), t=np.array([0, 1, 0, 1])",
            "x=-datasets.ten_points()[0], t=datasets.ten_points()[1]",
        ],
        mistakes=[
            Mistake("The 1s may be on the left.", " or ones.max() <= zeros.min()", ""),
            Mistake("A tie on the cut does not stop the other points running away.", "<=", "<"),
        ],
        hints=["Compare the largest `x` of one class with the smallest of the other, both ways."],
        explanation="With a tie, the points on the cut keep a middling probability while all "
        "the others grow ever more certain. That is called *partial* separation.",
    ),
    Explain(
        name="bias_in_words",
        title="why spare the bias?",
        prompt="""
            One mail in a hundred is spam, and the features tell you nothing. What should the model
            predict? What would it predict under a very heavy penalty, with the bias spared, and with
            the bias penalised too?""",
        hints=["A very heavy penalty brings every penalised weight to zero."],
        explanation=r"""
            It should say 0.01 for every mail. With the bias spared it does: the other weights go to zero
            and the bias settles at $\log(0.01/0.99) = -4.6$. If the bias is penalised too, the score goes
            to 0 and every mail gets 0.5. Caution should mean falling back on the overall rate, and not on
            a coin toss.""",
    ),
]
