"""The exercises of chapter 3."""

from logitbook.checker.kinds import Exercise, Explain, Find, Mistake, Predict, Repair, Write

BOWL = "error=lambda a, b: a**2 + a * b + 2 * b**2"
SADDLE = "error=lambda a, b: a * b + a"
WAVES = "error=lambda a, b: np.sin(a * b) + b"

EXERCISES: list[Exercise] = [
    Predict(
        name="tiny_step_guess",
        title="ever smaller steps",
        prompt="You shrink $h$ from 1 all the way to $10^{-16}$. What does the estimate do?",
        options={
            "a": "It gets better all the way.",
            "b": "It gets better, and then stays as good as it was.",
            "c": "It gets better, and then worse again.",
        },
        wrong={
            "a": "On paper it would. But a float has about 16 digits: what is 1 + 1e-16?",
            "b": "Think of what is left when you subtract two floats that share all their digits.",
        },
        hints=["The computer keeps about 16 digits of $f(x + h)$ and of $f(x)$."],
        explanation="The two values share more and more of their 16 digits, so their difference "
        "keeps fewer and fewer. In the end they are the same float, and the estimate is 0.",
    ),
    Predict(
        name="more_steps_guess",
        title="keep going",
        prompt="""
            After 100 steps on the ten points, $a$ is about $-3.8$. Where is it after 2,000?""",
        options={
            "a": "Still near $-3.8$: it has arrived.",
            "b": "Near $-10$, and still moving.",
            "c": "Near $-76$: twenty times the steps, twenty times as far.",
        },
        wrong={
            "a": "To arrive it needs a bottom. Does this valley have one?",
            "c": "A step is the rate times the slope. What happens to the slope down the valley?",
        },
        hints=[
            "Chapter 2 showed that a steeper curve is always better here, but by less and less."
        ],
        explanation="The slope never reaches zero, so $a$ never stops. But the slope keeps "
        "shrinking, and the steps shrink with it.",
    ),
    Find(
        name="quick_rates",
        title="not too slow, not too wild",
        prompt="""
            In the descent lab, choose *hours of study* under *More controls*, start from $(1, 1)$
            and take 100 steps. Find rates that bring the error below 0.1347.""",
        lab="descent",
        fixed={"dataset": "hours"},
        goals=[("error", "<", 0.1347)],
        example={"alpha": 3, "beta": 3},
        also_right={"alpha": 1, "beta": 10},
        hints=[
            "With both rates at 2 it has not arrived by step 100. With both at 5 it oscillates.",
            "Try between the two. Or keep α small, since the zigzag is mostly in $a$, and raise β.",
        ],
        explanation="The rates must be large enough to travel the length of the valley, and small "
        "enough not to bounce between its walls. Unequal rates work too: try α = 1, β = 10.",
    ),
    Write(
        name="second_difference",
        title="how fast the slope changes",
        prompt="""
            The second derivative is the slope of the slope. Estimate the slope over the step ahead
            of `x` and over the step behind it, each of length `h`, and return how quickly the
            slope changed from one to the other.""",
        starter="""
            def second_difference(f, x, h):
                return ...""",
        solution="""
            def second_difference(f, x, h):
                ahead = (f(x + h) - f(x)) / h
                behind = (f(x) - f(x - h)) / h
                return (ahead - behind) / h""",
        also_right="def second_difference(f, x, h):\n    return (f(x + h) - 2 * f(x) + f(x - h)) / h**2",
        cases=[
            "f=lambda x: x**2, x=3.0, h=0.5",
            "f=lambda x: x**3, x=2.0, h=0.1",
            "f=np.sin, x=1.0, h=0.01",
        ],
        hidden=["f=np.exp, x=-1.0, h=0.2", "f=lambda x: x**4, x=-1.5, h=0.25"],
        mistakes=[
            Mistake(
                "That is the change in slope. Divide by h once more to make it a rate of change.",
                "(ahead - behind) / h",
                "ahead - behind",
            ),
            Mistake(
                "The middles of the two steps are h apart, not 2h.",
                "(ahead - behind) / h",
                "(ahead - behind) / (2 * h)",
            ),
        ],
        hints=[
            "The slope behind is `(f(x) - f(x - h)) / h`.",
            "The two slopes belong to the middles of their steps. How far apart are those?",
        ],
        explanation="Together these make $(f(x+h) - 2f(x) + f(x-h))/h^2$. For $x^2$ it is exactly "
        "2, whatever $h$ is. A large second derivative means a tightly curved valley.",
    ),
    Repair(
        name="central_step",
        title="a step that is almost right",
        prompt="""
            This is meant to be one step of gradient descent with central differences and a single
            rate. It does go downhill, so its author never noticed that it is not gradient descent.
            Mend it, and keep the central differences.""",
        starter="""
            def central_step(error, a, b, rate):
                h = 1e-5
                a = a - rate * (error(a + h, b) - error(a - h, b)) / (2 * h)
                b = b - rate * (error(a, b + h) - error(a, b - h)) / (2 * h)
                return a, b""",
        solution="""
            def central_step(error, a, b, rate):
                h = 1e-5
                new_a = a - rate * (error(a + h, b) - error(a - h, b)) / (2 * h)
                new_b = b - rate * (error(a, b + h) - error(a, b - h)) / (2 * h)
                return new_a, new_b""",
        also_right="def central_step(error, a, b, rate):\n"
        "    along_a = central_difference(lambda u: error(u, b), a, 1e-4)\n"
        "    along_b = central_difference(lambda v: error(a, v), b, 1e-4)\n"
        "    return np.array([a, b]) - rate * np.array([along_a, along_b])",
        cases=[
            f"{BOWL}, a=1.0, b=1.0, rate=0.1",
            f"{SADDLE}, a=2.0, b=-3.0, rate=0.5",
            "error=lambda a, b: 1000 * a**2 + a * b, a=0.0, b=1.0, rate=0.1",
        ],
        hidden=[f"{WAVES}, a=0.5, b=1.5, rate=0.3"],
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "b is updated from the new a. Take both slopes at the old point.", "new_a", "a"
            ),
            Mistake("That walks uphill: subtract the slope.", "- rate", "+ rate"),
        ],
        hints=[
            "At which point is the slope along $b$ measured?",
            "The third line changes `a`, and the fourth line uses it.",
        ],
        explanation="Both slopes describe the ground at the old point, so neither parameter may "
        "move until both have been measured.",
    ),
    Write(
        name="with_momentum",
        title="a ball that keeps rolling",
        marks=3,
        prompt=r"""
            A real ball gathers speed along a valley. Give ours a velocity for each parameter,
            starting at 0. In each step, first update the velocities from the slopes at the current
            point, and then move:

            $$v_a \leftarrow \text{keep} \cdot v_a - \text{rate} \cdot \frac{\partial E}{\partial a},
            \qquad a \leftarrow a + v_a,$$

            and likewise for $b$. Use `slopes`, and return the final `(a, b)`.""",
        starter="""
            def with_momentum(error, a, b, rate, keep, steps):
                return ...""",
        solution="""
            def with_momentum(error, a, b, rate, keep, steps):
                v_a = v_b = 0
                for _ in range(steps):
                    slope_a, slope_b = slopes(error, a, b)
                    v_a, v_b = keep * v_a - rate * slope_a, keep * v_b - rate * slope_b
                    a, b = a + v_a, b + v_b
                return a, b""",
        also_right="def with_momentum(error, a, b, rate, keep, steps):\n"
        "    here = before = np.array([a, b])\n"
        "    for _ in range(steps):\n"
        "        move = keep * (here - before) - rate * np.array(slopes(error, *here, 1e-6))\n"
        "        before, here = here, here + move\n"
        "    return here",
        cases=[
            f"{BOWL}, a=1.0, b=1.0, rate=0.1, keep=0.5, steps=2",
            f"{BOWL}, a=-2.0, b=3.0, rate=0.05, keep=0.9, steps=10",
        ],
        hidden=[f"{WAVES}, a=0.5, b=1.5, rate=0.05, keep=0.8, steps=6"],
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "That is plain descent. Is the velocity set back to 0 in every step?",
                "        slope_a, slope_b = ",
                "        v_a = v_b = 0\n        slope_a, slope_b = ",
            ),
            Mistake(
                "That rolls uphill. The slope is subtracted from the velocity, and the velocity is "
                "added to the position.",
                "a + v_a, b + v_b",
                "a - v_a, b - v_b",
            ),
            Mistake("That is one step too few.", "range(steps)", "range(1, steps)"),
        ],
        hints=[
            "Set both velocities to 0 once, before the loop.",
            "Inside the loop: slopes, then velocities, then the move.",
        ],
        explanation="Across a valley the slope keeps changing sign, and its pushes cancel. Along "
        "the valley they all point one way, and add up. With `keep = 0` this is plain descent.",
    ),
    Explain(
        name="largest_rate_on_paper",
        title="the largest safe rate",
        prompt=r"""
            Take the one-parameter error $E(a) = c\,a^2$, with $c > 0$, and use its exact slope. What
            does one step at the rate $\alpha$ multiply $a$ by? For which rates does descent reach
            the bottom? For which of those does it zigzag on the way?""",
        hints=["The slope is $2ca$. Put that into the update, and take out the factor $a$."],
        explanation=r"""
            The update is $a \leftarrow a - 2\alpha c a = (1 - 2\alpha c)\,a$. This shrinks $a$ when
            the factor is between $-1$ and 1, that is for $0 < \alpha < 1/c$. Above $1/(2c)$ the
            factor is negative, so $a$ changes sign at each step: a zigzag. The more tightly curved
            the valley, the smaller the largest safe rate.""",
    ),
]
