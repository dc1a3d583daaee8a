"""The exercises of chapter 4."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

FOUR = "phi=np.array([[2.0, 1, 1], [-1, 2, 1], [0, -2, 1], [1, -1, 1]])"
LINE = "phi=np.array([[1.0, 1], [2, 1], [3, 1], [4, 1], [5, 1]])"
NOISY = "phi=datasets.plane(4, 1, 20)[0], t=2 * datasets.plane(4, 1, 20)[1] - 1"

EXERCISES: list[Exercise] = [
    Write(
        name="distances",
        title="how far from the line?",
        prompt="""
            Write `distances(w, phi)`: for each row $(x, y, 1)$ of `phi`, its distance from the line,
            positive on the positive side and negative on the other. It is the score divided by the
            length of the normal, $\\sqrt{w_1^2 + w_2^2}$.""",
        starter="""
            def distances(w, phi):
                return ...""",
        solution="""
            def distances(w, phi):
                return phi @ w / np.linalg.norm(w[:2])""",
        also_right="def distances(w, phi):\n"
        "    return [(w[0] * x + w[1] * y + w[2]) / np.hypot(w[0], w[1]) for x, y, _ in phi]",
        cases=[
            "w=np.array([3.0, 4, -5]), phi=np.array([[0.0, 0, 1], [3, 4, 1]])",
            f"w=np.array([-1.0, 2, 0.5]), {FOUR}",
        ],
        hidden=["w=np.array([5.0, 3, -1]), phi=datasets.plane(n=7)[0]"],
        mistakes=[
            Mistake("The bias is no part of the normal: use the first two weights.", "w[:2]", "w"),
            Mistake(
                "Those are scores. Divide by the normal's length.", " / np.linalg.norm(w[:2])", ""
            ),
            Mistake("Keep the sign: it tells the sides apart.", "phi @ w", "abs(phi @ w)"),
        ],
        hints=[
            "`phi @ w` gives all the scores.",
            "`np.linalg.norm(w[:2])` is the normal's length.",
        ],
        explanation="Doubling $w$ doubles every score and the normal's length, so the distances "
        "stay the same, as they must: the line has not moved.",
    ),
    Predict(
        name="update_guess",
        title="does an update always help?",
        prompt="After one update, what can you be sure of?",
        options={
            "a": "The missed point is now on its own side.",
            "b": "Fewer points are wrong than before.",
            "c": "Both of those.",
            "d": "Neither of those.",
        },
        wrong={
            "a": "The score moves the right way by a fixed amount. What if it was very wrong?",
            "b": "The update looks at one point only. What happens to the other 99?",
            "c": "The update moves one point's score by a fixed amount, and ignores the others.",
        },
        hints=["The update improves one point's score by $|\\phi|^2$, however wrong it was."],
        explanation="The missed point's score improves, though not always by enough, and other "
        "points may be pushed over the line. Step through the lab and watch *wrong now* jump about.",
    ),
    Find(
        name="lucky_seed",
        title="a lucky order",
        marks=1,
        prompt="""
            In row order the perceptron makes 69 mistakes. With the book's points,
            find a seed with which it halts after at most 25. Do not hunt by hand: write a line of code
            that searches `counts`. Then turn on shuffling in the lab, under *More controls*, and compare
            that seed's final line with another's.""",
        lab="perceptron",
        fixed={"shuffle": True, "update": 5000},
        goals=[("mistakes", "<=", 25)],
        example={"seed": 2},
        also_right={"seed": 24},
        hints=[
            "`counts[seed]` is the number of mistakes with that seed. `np.argmin` finds the smallest."
        ],
        explanation="The same points take anything from 21 to over 100 mistakes with these seeds. "
        "The order decides both how long it takes and which line you end with.",
    ),
    Find(
        name="hard_pair",
        title="two hard points",
        prompt="""
            The bound does not mention the number of points. Can just two be hard? In the lab,
            with shuffling off, press *Clear* and then *The end*. Place two points on which the
            perceptron makes at least 30 mistakes, and yet ends with neither wrong. Then press
            *Copy points*, and paste them in place of `...` below.""",
        lab="perceptron",
        fixed={"update": 5000},
        goals=[("points", "<=", 2), ("mistakes", ">=", 30), ("wrong", "<=", 0)],
        example={"data": [[[2, 0], [2.5, 0]], [0, 1]]},
        also_right={"data": [[[2, 2], [2, 1.7]], [0, 1]]},
        hints=[
            r"Make $R/\gamma$ large: a long way from the origin, and a narrow gap between the classes.",
            "If the run is cut off at the cap, move the two a little further apart.",
        ],
        explanation="The two points have nearly the same features and opposite labels, so each "
        "update all but undoes the last. Only their small difference builds up in the weights.",
    ),
    Repair(
        name="one_epoch",
        title="the perceptron that never starts",
        prompt="""
            This should make one pass through the rows in order, starting from `w`, and return the new
            weights. Here the labels `t` are **0 and 1**. It has two faults. One of them shows at
            once if you start from $w = 0$.""",
        starter="""
            def one_epoch(w, phi, t):
                for phi_i, t_i in zip(phi, t, strict=True):
                    if t_i * (w @ phi_i) < 0:
                        w = w + t_i * phi_i
                return w""",
        solution="""
            def one_epoch(w, phi, t):
                for phi_i, t_i in zip(phi, 2 * t - 1, strict=True):
                    if t_i * (w @ phi_i) <= 0:
                        w = w + t_i * phi_i
                return w""",
        also_right="def one_epoch(w, phi, t):\n    w = w.copy()\n    for i in range(len(t)):\n"
        "        if t[i] == 1 and not phi[i] @ w > 0:\n            w += phi[i]\n"
        "        elif t[i] == 0 and not phi[i] @ w < 0:\n            w -= phi[i]\n    return tuple(w)",
        cases=[
            f"w=np.zeros(3), {FOUR}, t=np.array([1, 0, 0, 1])",
            f"w=np.array([1.0, -1]), {LINE}, t=np.array([0, 0, 1, 1, 1])",
            f"w=np.array([0.25, 0, 0]), {FOUR}, t=np.array([0, 1, 1, 1])",
            f"w=np.array([-0.25, 0, 0]), {FOUR}, t=np.array([0, 1, 0, 1])",
            "w=np.array([0.5, 0, 0, -0.25]), phi=np.array([[0.0, 1, 2, 1], [1, 3, -1, 1]]), t=np.array([1, 0])",
        ],
        hidden=["w=np.array([1.0, -2, 0.5]), phi=datasets.plane(n=9)[0], t=datasets.plane(n=9)[1]"],
        mistakes=[
            Mistake(
                "The update needs labels of ±1. With a label of 0, it adds nothing at all.",
                "2 * t - 1",
                "t",
            ),
            Mistake("A score of exactly 0 is a miss, or w = 0 would never move.", "<= 0", "< 0"),
        ],
        hints=[
            "With $w = 0$ every score is 0. Is that a miss?",
            "What does the update do when `t_i` is 0? `2 * t - 1` turns 0 and 1 into −1 and +1.",
        ],
        explanation="Each algorithm expects its own kind of label, and neither complains when it "
        "gets the other. Convert them at the door.",
    ),
    Write(
        name="pocket",
        title="the pocket perceptron",
        marks=3,
        prompt="""
            When no line is perfect, the perceptron's last line may be a poor one. So keep the best
            so far in your pocket. Run `epochs` epochs in row order from $w = 0$, with labels ±1.
            After every update, count the points that the new weights miss. Return the weights with
            the fewest misses: the earliest, if there is a tie.""",
        starter="""
            def pocket(phi, t, epochs):
                return ...""",
        solution="""
            def pocket(phi, t, epochs):
                w = best = np.zeros(phi.shape[1])
                for _ in range(epochs):
                    for phi_i, t_i in zip(phi, t, strict=True):
                        if t_i * (w @ phi_i) <= 0:
                            w = w + t_i * phi_i
                            if np.sum(t * (phi @ w) <= 0) < np.sum(t * (phi @ best) <= 0):
                                best = w
                return best""",
        also_right="def pocket(phi, t, epochs):\n"
        "    tried = [w for _, _, w in train_perceptron(phi, t, epochs)[1]]\n"
        "    return min(tried, key=lambda w: count_wrong(w, phi, t > 0))",
        cases=[
            f"{LINE}, t=np.array([-1, 1, -1, 1, 1]), epochs=4",
            f"{NOISY}, epochs=5",
            f"{LINE}, t=np.array([-1, -1, 1, 1, 1]), epochs=2",
            f"{LINE}, t=np.array([-1, -1, 1, 1, 1]), epochs=3",
            f"{FOUR}, t=np.array([1, 1, -1, 1]), epochs=1",
        ],
        hidden=["phi=datasets.plane(5, 2, 30)[0], t=2 * datasets.plane(5, 2, 30)[1] - 1, epochs=6"],
        mistakes=[
            Mistake(
                "Those are the last weights, and not the best. Look at when the pocket is filled, "
                "and at what you return. After `best = w`, `w += …` changes both.",
                "return best",
                "return w",
            ),
            Mistake("In a tie, keep the earlier weights.", "0) < np", "0) <= np"),
        ],
        hints=[
            "`np.sum(t * (phi @ w) <= 0)` counts the misses of `w`.",
            "Keep two arrays. `w` goes on learning as usual; `best` changes only when `w` beats it.",
        ],
        explanation="The walk is the same as before; only the answer is chosen differently. The "
        "price is a look at every point after every update.",
    ),
    Explain(
        name="rate_in_words",
        title="where is the learning rate?",
        prompt=r"""
            Suppose that the update were $w \leftarrow w + \eta\, t\, \phi$, with a learning rate
            $\eta > 0$ (eta), still starting from $w = 0$. How would the run change?""",
        hints=[
            "Write down $w$ after the first two mistakes. Does multiplying $w$ by 10 move the line?"
        ],
        explanation=r"""
            Not at all. Every $w$ along the way is $\eta$ times what it would have been. That changes
            no score's sign, so the same points are missed in the same order, and the lines are the
            same. A perceptron that starts from zero has no use for a rate, because it never looks at
            the size of a score.""",
    ),
]
