"""Splits a notebook into statements, and picks out those that one answer depends on.

Nothing else is run, so a plot, a crash or an endless loop elsewhere costs the answer nothing.
"""

import ast
import builtins
import dis
import re
from dataclasses import dataclass
from types import CodeType

from logitbook.core.tracebacks import describe
from logitbook.runtime.cells import compile_statements

KEEPS_PYTHON = r"%%(time|timeit|capture|prun)\b"
MAGIC = re.compile(r"(\s*)(?:%time +(?P<timed>.*)|[%!?].*|[\w, ]+= *[%!].*|[\w.]+\?+\s*)")
MAX_MAGICS = 200  # in one cell


@dataclass(frozen=True)
class Statement:
    """`changes` has the names that it binds, and those whose contents it may alter."""

    cell: int
    code: CodeType
    reads: set[str]
    changes: set[str]


def _parse(source: str) -> ast.Module:
    """The cell's tree, without IPython's magics. Only lines that Python refuses are touched."""
    lines = source.strip("\n").split("\n")
    if lines[0].startswith("%%") and not re.match(KEEPS_PYTHON, lines[0]):
        return ast.parse("")
    for _ in range(MAX_MAGICS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as problem:
            row = min(problem.lineno or 1, len(lines)) - 1
            if not (magic := MAGIC.fullmatch(lines[row])):
                raise
            lines[row] = magic[1] + (magic["timed"] or "pass")
    raise SyntaxError("too many magics")


def _names(code: CodeType, operations: set[str]) -> set[str]:
    found = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = (_names(part, operations) for part in code.co_consts if isinstance(part, CodeType))
    return found.union(*inner)


def _root(node: ast.expr) -> set[str]:
    """`table` for `table[0].append`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _altered(statement: ast.stmt) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            names |= _root(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            # A call whose result is thrown away was made for what it does to something.
            called = _root(node.value.func)
            if not called & {*vars(builtins), "plt", "check"}:
                names = names.union(called - {"np"}, *map(_root, node.value.args))
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            names.add("*")
    return names


def split(cells: list[str]) -> tuple[list[Statement], dict[int, str]]:
    """The statements, and what is wrong with each cell that is not Python."""
    statements, broken = [], {}
    for number, cell in enumerate(cells):
        source = cell.replace("\r\n", "\n").strip("\n")
        try:
            tree = _parse(source.lstrip(" "))
            codes = compile_statements(tree, source, f"<cell {number}>")
            for node, code in zip(tree.body, codes, strict=True):
                reads = _names(code, {"LOAD_NAME", "LOAD_GLOBAL"})
                bound = _names(code, {"STORE_NAME", "STORE_GLOBAL"})
                statements.append(Statement(number, code, reads, bound | _altered(node)))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
            broken[number] = describe(problem)
    return statements, broken


def needed_for(name: str, statements: list[Statement]) -> list[int]:
    changers: dict[str, list[int]] = {}
    for index, statement in enumerate(statements):
        for changed in statement.changes:
            changers.setdefault(changed, []).append(index)
    needed, waiting = set(), [name, "*"]
    while waiting:
        for index in changers.pop(waiting.pop(), []):
            needed.add(index)
            waiting += statements[index].reads
    return sorted(needed)
