"""A case is a function's arguments as source text, such as "x=np.array([1.0]), a=2".

Answers get them by position, so that they may name their parameters as they like.
"""

import ast
from collections.abc import Sequence

from logitbook.checker.observing import arguments_of
from logitbook.core.tracebacks import describe


def names_in(case: str) -> list[str]:
    try:
        return list(arguments_of(case))
    except Exception as problem:
        raise ValueError(
            f'The case "{case}" must be arguments with their names, such as "x=1, h=0.5". '
            f"{describe(problem)}"
        ) from None


def in_order(case: str, parameters: Sequence[str]) -> str:
    """`case` with each argument at its parameter's place. Other names stay where they stand."""
    names, source = names_in(case), f"dict({case})"
    call = ast.parse(source, mode="eval").body
    assert isinstance(call, ast.Call)
    texts = {word.arg: str(ast.get_source_segment(source, word)) for word in call.keywords}
    if set(names) == texts.keys() <= set(parameters):
        names.sort(key=parameters.index)
        case = ", ".join(texts[name] for name in names)
    for place, name in enumerate(names):
        if name in parameters and parameters.index(name) != place:
            raise ValueError(
                f'The case "{case}" would pass {name} as argument {place + 1} of '
                f"({', '.join(parameters)}). Name {name} and each argument before it."
            )
    return case
