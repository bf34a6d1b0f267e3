"""Calls a submission's function: driver.py FILE FUNCTION SIGNATURE.

The arguments come on standard input, one JSON value a line. The result goes to descriptor 3.
"""

from __future__ import annotations

import ast
import json
import os
import sys
import types
from typing import Any

RESULT_DESCRIPTOR = 3


def conform(value: Any, kind: str) -> Any:
    """The value as that type if it is equal to one, as 3.0 is to 3, and otherwise as it is."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if kind.endswith("[]"):
        is_sequence = hasattr(value, "__iter__") and not isinstance(value, (str, dict, set))
        return [conform(item, kind[:-2]) for item in value] if is_sequence else value
    if not isinstance(value, (int, float)) or kind == "string":
        return value
    if kind == "real":
        return float(value)
    if kind == "bool":
        return bool(value) if value in (0, 1) else value
    return int(value) if isinstance(value, int) or value.is_integer() else value


def is_test_code(statement: ast.stmt, callers: set[str]) -> bool:
    """Whether it calls the function. Filling a table, as in `memo[i] = solution(i)`, is not that."""
    parts = list(ast.walk(statement))
    if any(isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store) for part in parts):
        return False
    if isinstance(getattr(statement, "value", None), ast.Lambda):
        return False
    return any(isinstance(part, ast.Call) and getattr(part.func, "id", "") in callers for part in parts)


def show(error: BaseException) -> None:
    """Prints a traceback that starts in the submission."""
    frames = error.__traceback__
    while frames and "/program/" not in frames.tb_frame.f_code.co_filename:
        frames = frames.tb_next
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)


def load(path: str, name: str) -> Any:
    """Runs the file statement by statement, passing over its test code and what fails for want of input."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    sys.path[0] = os.path.dirname(path)
    if hasattr(sys.modules.get("sitecustomize"), "adopt"):
        sys.modules["sitecustomize"].adopt("solution", path)
    with open(path, "rb") as source:
        text = source.read()
    statements = ast.parse(text, path).body
    is_notebook = text.startswith(b"# The code cells of a notebook")
    callers = {name, "Solution"}
    for statement in statements:
        is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
        if is_test_code(statement, callers):
            if not is_definition:
                continue
            callers.add(getattr(statement, "name", ""))
        try:
            exec(compile(ast.Module([statement], []), path, "exec"), module.__dict__)
        except (SystemExit, Exception) as error:
            is_needed = not is_notebook and (is_definition or isinstance(error, ImportError))
            if is_needed or isinstance(error, MemoryError):
                raise
            show(error)
    if not hasattr(module, name) and hasattr(module, "Solution"):
        return getattr(module.Solution(), name)
    return getattr(module, name)


def main(path: str, name: str, signature: str) -> None:
    parameters, result_kind = signature.split(":")
    lines = os.fdopen(os.dup(0), "rb").read().split(b"\n")
    arguments = [
        conform(json.loads(line), kind) if kind.startswith("real") else json.loads(line)
        for line, kind in zip(lines, parameters.split(","))
    ]
    sys.argv = [path]
    result = conform(load(path, name)(*arguments), result_kind)
    text = json.dumps(result, ensure_ascii=False, separators=(",", ":"), default=repr)
    with open(RESULT_DESCRIPTOR, "w", encoding="utf-8", errors="replace") as output:
        output.write(text + "\n")
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    os._exit(0)


sys.excepthook = lambda _kind, error, _frames: show(error)
main(*sys.argv[1:])
