"""Traces a program's comparisons, in the records that tracing.cpp reads.

`judge_trace.py FILE FIRST_SITE` writes `traced`: the program, with the functions below around its operands.
"""

from __future__ import annotations

import os
import struct
import sys

BLOCK, WHOLE, REAL = range(3)
# Each site has this many numbers, for the letters of a string or the members of a collection.
PARTS = 32

lefts: dict[int, object] = {}
least: dict[int, float] = {}
outcomes: set[tuple[int, int]] = set()
files: list[int] = []


def write(site: int, kind: int, one: float, other: float) -> None:
    if not files:
        files.append(os.open(".judge-trace", os.O_WRONLY | os.O_CREAT))
    if len(files) < 30000:
        files.append(
            os.write(files[0], struct.pack("IIdd" if kind == REAL else "IIqq", site, kind, one, other))
        )


def note(site: int, one: float, other: float) -> None:
    """A comparison with a new outcome, or closer than ever."""
    if not (abs(one) < 1e300 and abs(other) < 1e300):
        return
    outcome, distance = (site, (one > other) - (one < other)), abs(one - other)
    if outcome not in outcomes or distance < least[site]:
        outcomes.add(outcome)
        least[site] = min(distance, least.get(site, distance))
        is_whole = all(isinstance(each, int) and abs(each) < 1 << 63 for each in (one, other))
        write(site, WHOLE if is_whole else REAL, one, other)


def compare(site: int, one: object, other: object) -> None:
    if isinstance(one, (int, float)) and isinstance(other, (int, float)):
        note(site, one, other)
    elif isinstance(one, str) and isinstance(other, str):
        for at, (first, second) in enumerate(zip(one[: PARTS - 1], other), 1):
            note(site + at, ord(first), ord(second))
            if first != second:
                return
        note(site, len(one), len(other))


def left(site: int, value: object) -> object:
    lefts[site] = value
    return value


def right(site: int, value: object) -> object:
    compare(site, lefts.get(site), value)
    return value


def among(site: int, members: object) -> object:
    sought = lefts.get(site)
    if isinstance(members, range):
        compare(site, sought, members.start)
        compare(site + 1, sought, members.stop)
    elif isinstance(members, (tuple, list, set, frozenset, dict)) and len(members) <= PARTS:
        for at, member in enumerate(members if isinstance(sought, (int, float)) else ()):
            compare(site + at, sought, member)
    return members


def truth(site: int, value: object) -> bool:
    holds = bool(value)
    if type(value) in (int, float):
        compare(site, value, 0)
    elif (site, holds) not in outcomes:
        outcomes.add((site, holds))
        write(site + PARTS - 1, BLOCK, holds, 0)
    return holds


def rewrite(path: str, first_site: int) -> None:
    import ast

    sites = iter(range(first_site, 1 << 32, PARTS))

    def call(name: str, site: int, operand: ast.expr) -> ast.expr:
        function = ast.parse(f"__import__('judge_trace').{name}", mode="eval").body
        return ast.Call(function, [ast.Constant(site), operand], [])

    def tested(test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            test.values = [tested(part) for part in test.values]
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = tested(test.operand)
        elif not any(getattr(part, "id", "") == "__name__" for part in ast.walk(test)):
            return call("truth", next(sites), test)
        return test

    with open(path, "rb") as source:
        tree = ast.parse(source.read())
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.If, ast.While, ast.IfExp)):
            node.test = tested(node.test)
        elif isinstance(node, ast.Compare) and getattr(node.left, "id", "") != "__name__":
            operands = [node.left, *node.comparators]
            for at, operator in enumerate(node.ops):
                site = next(sites)
                name = "among" if isinstance(operator, (ast.In, ast.NotIn)) else "right"
                operands[at : at + 2] = call("left", site, operands[at]), call(name, site, operands[at + 1])
            node.left, *node.comparators = operands
    with open("traced", "w", encoding="utf-8") as file:
        file.write(ast.unparse(tree))


if __name__ == "__main__":
    rewrite(sys.argv[1], int(sys.argv[2]))
