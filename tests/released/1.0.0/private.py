"""A private assignment on chapter 3. Copy this file, and put in exercises of your own.

    logitbook handouts quiz --chapter 3 --private private.py
    logitbook grade submissions.zip --chapter 3 --private private.py --out grades.csv

To set some of the book's exercises too, add logitbook.exercises.get("name") to the list.
"""

from logitbook.exercises import Explain, Find, Mistake, Predict, Write

EXERCISES = [
    Write(
        name="backward_difference",  # the function that the student defines
        title="looking behind",
        marks=2,
        prompt="Estimate the slope of `f` at `x` from its values at `x` and one step `h` before.",
        starter="""
            def backward_difference(f, x, h):
                return ...""",
        solution="""
            def backward_difference(f, x, h):
                return (f(x) - f(x - h)) / h""",
        # Students can run `cases`. Marks need `hidden` too. The solution gives the right results.
        cases=["f=np.square, x=3.0, h=0.1", "f=np.exp, x=0.0, h=0.5"],
        hidden=["f=np.sin, x=1.25, h=0.375"],
        # A mistake is a hint, and an edit of the solution that produces it.
        mistakes=[Mistake("That looks ahead.", "f(x) - f(x - h)", "f(x + h) - f(x)")],
    ),
    Predict(
        name="zero_rate_guess",
        title="a rate of almost nothing",
        prompt="On the ten points, with α = 2 and β = 0.01, where is b after 100 steps from 1?",
        options={"a": "Near 0.", "b": "Still near 1.", "c": "Far above 1."},
        wrong={"a": "How far can 100 such small steps go?", "c": "Small steps cannot overshoot."},
    ),
    Find(
        name="off_the_plateau",
        title="off the plateau",
        prompt="On the ten points from (5, 5), find rates for an error below 0.05 at step 100.",
        lab="descent",
        fixed={"a0": 5, "b0": 5},
        goals=[("error", "<", 0.05)],
        example={"alpha": 60, "beta": 20},
    ),
    Explain(
        name="flat_in_words",
        title="a flat error",
        prompt="The error has not changed for 500 steps. Give two quite different explanations.",
        explanation="It may be at the bottom of a valley, or crawling across a plateau.",
    ),
]
