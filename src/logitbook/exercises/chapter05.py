"""The exercises of chapter 5."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

THREE = "phi=np.array([[1.0, 1], [-2, 1], [0.5, 1]]), t=np.array([1.0, 0, 0])"
FOUR = "phi=np.array([[2.0, 1, 1], [-1, 2, 1], [0, -2, 1], [1, -1, 1]]), t=np.array([1.0, 0, 0, 1])"
PLANE = "phi=datasets.plane(2, 3, 12)[0], t=datasets.plane(2, 3, 12)[1]"
OTHER_SIGN = (
    "p and 1 − p have changed places. From this chapter on, a 1 has the chance sigmoid(+z)."
)

EXERCISES: list[Exercise] = [
    Write(
        name="likelihood",
        title="the chance of the labels",
        prompt="""
            Write `likelihood(w, phi, t)`: the probability, according to the weights `w`, of getting
            exactly the labels `t`, which are 0 and 1. `np.prod` multiplies an array's entries.""",
        starter="""
            def likelihood(w, phi, t):
                return ...""",
        solution="""
            def likelihood(w, phi, t):
                p = sigmoid(phi @ w)
                return np.prod(np.where(t == 1, p, 1 - p))""",
        also_right="def likelihood(w, phi, t):\n    return np.exp(-len(t) * cross_entropy(w, phi, t))",
        cases=[
            f"w=np.array([1.0, -0.5]), {THREE}",
            f"w=np.array([0.5, -0.5, 0.2]), {FOUR}",
            "w=np.array([2.0, -1]), phi=np.array([[1.0, 1], [3, 1]]), t=np.array([0.0, 1])",
        ],
        hidden=[f"w=np.array([0.7, 0.4, -0.1]), {PLANE}"],
        tolerance=1e-9,
        mistakes=[
            Mistake(
                "Where the label is 0, its probability is 1 − p.", "np.where(t == 1, p, 1 - p)", "p"
            ),
            Mistake("The chances of independent outcomes multiply.", "np.prod", "np.sum"),
            Mistake(OTHER_SIGN, "phi @ w", "-phi @ w"),
        ],
        hints=[
            "Start with `p = sigmoid(phi @ w)`.",
            "`np.where(t == 1, p, 1 - p)` picks for each point.",
        ],
        explanation=r"It equals $e^{-nL}$, where $L$ is the cross-entropy and $n$ the number of points.",
    ),
    Predict(
        name="mistakes_guess",
        title="more training, fewer mistakes?",
        prompt="""
            After its first epoch the model has no point wrong. The loss then falls in every one of
            the next 49 epochs. How many points are wrong at the end?""",
        options={
            "a": "None: a lower loss cannot bring more mistakes.",
            "b": "It could be more than none: the loss does not count mistakes.",
            "c": "About half: training for so long ruins the model.",
        },
        wrong={
            "a": "Could 98 points gain more, in total, than 2 points lose?",
            "c": "Each wrong point costs at least log 2 = 0.69. Could a low loss have fifty of them?",
        },
        hints=["A point just on the wrong side costs 0.70, and one just on the right side 0.68."],
        explanation="The loss barely notices a point crossing the line. It will give up two close "
        "calls in return for more confidence about the rest, and here it does.",
    ),
    Find(
        name="steady_rate",
        title="without decay",
        prompt="""
            In the SGD lab set the decay to 1 and the epochs to 20, and leave the rest as it starts.
            Find a rate that brings the loss below 0.05.""",
        lab="sgd",
        fixed={"decay": 1, "epochs": 20},
        goals=[("loss", "<", 0.05)],
        example={"eta": 0.6},
        also_right={"eta": 0.45},
        hints=[
            "At 0.1 the loss falls smoothly, but too slowly. At 3, single points throw it about."
        ],
        explanation="With nothing to shrink the steps, the rate must be large enough to get "
        "somewhere, and small enough that the last few points of an epoch do not undo the work.",
    ),
    Repair(
        name="gradient_for_signs",
        title="the perceptron's labels",
        prompt="""
            A colleague keeps their labels as −1 and +1, and wants the gradient of the (mean)
            cross-entropy for them. Their function runs, and has two faults.""",
        starter="""
            def gradient_for_signs(w, phi, signs):
                p = sigmoid(phi @ w)
                return (p - signs) @ phi""",
        solution="""
            def gradient_for_signs(w, phi, signs):
                p = sigmoid(phi @ w)
                return (p - (signs + 1) / 2) @ phi / len(signs)""",
        also_right="def gradient_for_signs(w, phi, s):\n"
        "    return np.mean([-k * sigmoid(-k * f @ w) * f for f, k in zip(phi, s)], axis=0)",
        cases=[
            "w=np.array([1.0, -0.5]), phi=np.array([[1.0, 1], [-2, 1], [0.5, 1]]), signs=np.array([1, -1, -1])",
            "w=np.array([0.5, 2, 0]), phi=np.array([[2.0, 1, 1], [-1, 2, 1]]), signs=np.array([-1, 1])",
        ],
        hidden=[
            "w=np.array([1.0, 2, 3]), phi=datasets.plane(n=8)[0], signs=2 * datasets.plane(n=8)[1] - 1"
        ],
        mistakes=[
            Mistake(
                "Labels of ±1 are being used where p − t needs 0 and 1.", "(signs + 1) / 2", "signs"
            ),
            Mistake(
                "That is a sum, not a mean: divide by the number of points.", " / len(signs)", ""
            ),
            Mistake(OTHER_SIGN, "phi @ w", "-phi @ w"),
        ],
        hints=[
            "A negative point that gets $p = 0$ is perfect. What is its $p - t$ here?",
            "`(signs + 1) / 2` gives labels of 0 and 1. And our loss is a mean.",
        ],
        explanation="With $t = -1$, $p - t$ is at least 1 however right the model is, so negative "
        "points push for ever. Nothing crashes, and the line ends up in the wrong place.",
    ),
    Repair(
        name="worst_loss",
        title="the most surprising point",
        prompt="""
            This should return the largest loss of any single point, which is a good way to find a
            wrong label. It works for modest weights, and gives `nan` or `inf` for large ones.
            Make it right even for scores in the thousands, which are beyond the cap in `sigmoid`.""",
        starter="""
            def worst_loss(w, phi, t):
                p = sigmoid(phi @ w)
                return np.max(-t * np.log(p) - (1 - t) * np.log(1 - p))""",
        solution="""
            def worst_loss(w, phi, t):
                z = phi @ w
                return np.max(np.logaddexp(0, z) - t * z)""",
        also_right="def worst_loss(w, phi, t):\n"
        "    z = min((2 * t - 1) * (phi @ w))\n    return max(-z, 0) + np.log1p(np.exp(-abs(z)))",
        cases=[
            f"w=np.array([1.0, -0.5]), {THREE}",
            f"w=np.array([2.0, -1.5]), {THREE}",
            f"w=np.array([100.0, 0]), {THREE}",
            f"w=np.array([2000.0, 0]), {THREE}",
            f"w=np.array([-1500.0, 0]), {THREE}",
            f"w=np.array([-900.0, -100, 0]), {FOUR}",
        ],
        hidden=[f"w=np.array([500.0, 300, -100]), {PLANE}"],
        mistakes=[
            Mistake(
                "p has rounded to exactly 1, so this takes log(0), and 0 × log(0) is NaN.",
                "np.logaddexp(0, z) - t * z",
                "-t * np.log(sigmoid(z)) - (1 - t) * np.log(1 - sigmoid(z))",
            ),
            Mistake(
                "The formula is right, but `np.exp(z)` overflows for a score past 709.78.",
                "np.logaddexp(0, z)",
                "np.log(1 + np.exp(z))",
            ),
            Mistake(
                "`sigmoid` stops a score at 700, so no loss comes out above that. Never form p.",
                "np.logaddexp(0, z) - t * z",
                "-np.log(sigmoid((2 * t - 1) * z))",
            ),
        ],
        hints=[
            "Work from the scores, and never form `p`.",
            "`np.logaddexp(0, z)` is a safe $\\log(1 + e^z)$.",
        ],
        explanation="Clipping `p` would avoid the NaN, but would also report the same loss for every "
        "badly wrong point. Working from the score keeps the true size of the surprise.",
    ),
    Write(
        name="harmonic_sgd",
        title="a rate that never runs out",
        marks=3,
        prompt=r"""
            Train by SGD, one point at a time, in row order from $w = 0$, with the rate
            $\eta / (1 + k)$ in epoch $k = 0, 1, 2, \ldots$ These rates shrink to nothing, yet their sum
            has no limit, so the weights can travel as far as they need to. Return the final weights.""",
        starter="""
            def harmonic_sgd(phi, t, eta, epochs):
                return ...""",
        solution="""
            def harmonic_sgd(phi, t, eta, epochs):
                w = np.zeros(phi.shape[1])
                for k in range(epochs):
                    rate = eta / (1 + k)
                    for phi_i, t_i in zip(phi, t, strict=True):
                        w = w - rate * (sigmoid(w @ phi_i) - t_i) * phi_i
                return w""",
        also_right="def harmonic_sgd(phi, t, eta, epochs):\n    w = None\n"
        "    for k in range(1, epochs + 1):\n"
        "        w = train_sgd(phi, t, eta / k, epochs=1, start=w)[-1]\n    return w",
        cases=[f"{THREE}, eta=1.0, epochs=1", f"{FOUR}, eta=0.5, epochs=4"],
        hidden=[f"{PLANE}, eta=0.3, epochs=6"],
        mistakes=[
            Mistake(
                "Each epoch divides the rate of the epoch before. Divide the first rate instead.",
                "rate = eta /",
                "rate = eta = eta /",
            ),
            Mistake("The first epoch has k = 0, and so the full rate.", "1 + k", "2 + k"),
            Mistake("That walks uphill: subtract the gradient.", "w - rate", "w + rate"),
            Mistake(
                "This update needs labels of 0 and 1, not ±1.",
                "phi, t, strict",
                "phi, 2 * t - 1, strict",
            ),
        ],
        hints=[
            "Use an outer loop over `k` and an inner loop over the points.",
            "For one point: `w = w - rate * (sigmoid(w @ phi_i) - t_i) * phi_i`.",
        ],
        explanation="The sum $1 + 1/2 + 1/3 + \\cdots$ grows without limit, but very slowly. It "
        "reaches a bottom, if there is one, in the end but not soon. In practice people tune the schedule.",
    ),
    Explain(
        name="sigmoid_slope_on_paper",
        title="the slope of the sigmoid",
        prompt=r"""
            The gradient relied on $\sigma'(z) = p(1 - p)$, where $p = \sigma(z)$. Derive that, without looking back. Then use
            it to find the slope, along $z$, of the squared error $(p - t)^2$. What happens to that
            slope when the model is confidently wrong?""",
        hints=[
            r"Differentiate $(1 + e^{-z})^{-1}$, and recall that $1 - p = e^{-z}/(1 + e^{-z})$."
        ],
        explanation=r"""
            By the chain rule, $\sigma'(z) = e^{-z}/(1 + e^{-z})^2$, which is $1/(1 + e^{-z})$ times
            $e^{-z}/(1 + e^{-z})$, or $p(1 - p)$. The squared error's slope is then $2(p - t)\,p(1 - p)$.
            A confident model has $p$ near 0 or 1, so the slope is almost zero even when it is wrong.
            Those are the plateaus of chapter 3.""",
    ),
]
