"""Calls a submission's function: driver.py FILE FUNCTION SIGNATURE.

The arguments come on standard input, one JSON value a line. The result goes to descriptor 3.
"""

from __future__ import annotations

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


def load(path: str, name: str) -> Any:
    """Runs the file. Its own test code may exit, or fail on input that is not meant for it."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    try:
        exec(code, module.__dict__)
    except (SystemExit, Exception) as error:
        has_read_input = os.lseek(0, 0, os.SEEK_CUR) > 0
        if not hasattr(module, name) or not (has_read_input or isinstance(error, SystemExit)):
            raise
    if not hasattr(module, name) and hasattr(module, "Solution"):
        return getattr(module.Solution(), name)
    return getattr(module, name)


def main(path: str, name: str, signature: str) -> None:
    parameters, result_kind = signature.split(":")
    lines = os.pread(0, os.fstat(0).st_size, 0).split(b"\n")
    arguments = [
        conform(json.loads(line), kind) if kind.startswith("real") else json.loads(line)
        for line, kind in zip(lines, parameters.split(","))
    ]
    sys.argv = [path]
    result = conform(load(path, name)(*arguments), result_kind)
    text = json.dumps(result, ensure_ascii=False, separators=(",", ":"), default=repr)
    with open(RESULT_DESCRIPTOR, "w", encoding="utf-8", errors="replace") as output:
        output.write(text + "\n")
    os._exit(0)


main(*sys.argv[1:])
