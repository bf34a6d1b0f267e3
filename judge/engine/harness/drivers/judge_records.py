"""Sends values and exceptions to the judge as data. engine/harness/records.hpp has the format."""

from __future__ import annotations

import json
import math
import os
import sys
from collections import abc

from judge_submission import Submission, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

MAX_DEPTH = 150
OUTPUT = open(os.dup(1), "wb")
STDOUT = sys.stdout


def is_a(value: Any, module: str, name: str) -> bool:
    """As isinstance, without importing the module."""
    return issubclass(type(value), getattr(sys.modules.get(module), name, ()))


def encode_number(value: Any) -> Any:
    if isinstance(value, float):
        return float.__float__(value) if math.isfinite(value) else {"real": float.__repr__(value)}
    return int.__int__(value) if int.bit_length(value) < 64 else {"int": int.__repr__(value)}


def encode_object(value: Any, inner: Any) -> Any:
    name = type(value).__name__
    if is_a(value, "enum", "Enum"):
        return {"record": [name, value.name]}
    if is_a(value, "fractions", "Fraction") or is_a(value, "decimal", "Decimal"):
        return encode_number(int(value) if math.isfinite(value) and value == int(value) else float(value))
    if is_a(value, "numpy", "ndarray") or is_a(value, "numpy", "generic"):
        return inner(value.tolist())
    if isinstance(value, range) or is_a(value, "collections", "deque") or is_a(value, "array", "array"):
        return {"record": [name, [inner(item) for item in value]]}
    if isinstance(value, (bytes, bytearray)):
        return {"record": ["bytes", bytes(value).decode("latin-1")]}
    if type(value).__module__ in ("datetime", "pathlib", "uuid") or isinstance(value, complex):
        return {"record": [name, str(value)]}
    fields = getattr(value, "__dataclass_fields__", None)
    if fields:
        return {"record": [name, inner({field: getattr(value, field) for field in fields})]}
    if hasattr(value, "__dict__") and not callable(value):
        return {"object": [name, inner(vars(value))]}
    return {"opaque": name}


def encode(value: Any, above: tuple[int, ...] = ()) -> Any:
    """By the methods of the built-in types, so that a subclass's own `__eq__` has no say."""
    if value is None or value is True or value is False:
        return value
    if issubclass(type(value), (int, float)):
        return encode_number(value)
    if issubclass(type(value), str):
        return str.__str__(value)
    if id(value) in above or len(above) > MAX_DEPTH:
        return {"opaque": "..."}
    path = (*above, id(value))

    def inner(part: Any) -> Any:
        return encode(part, path)

    if isinstance(value, list):
        return [inner(item) for item in list.__iter__(value)]
    if isinstance(value, tuple):
        return {"tuple": [inner(item) for item in tuple.__iter__(value)]}
    if isinstance(value, abc.Set):
        return {"set": [inner(item) for item in value]}
    if isinstance(value, abc.Mapping):
        return {"map": [[inner(key), inner(item)] for key, item in value.items()]}
    return encode_object(value, inner)


def raised(error: BaseException, submission: Submission) -> dict[str, Any]:
    kinds = [kind.__name__ for kind in type(error).__mro__]
    return {"raises": kinds, "message": words_of(error), "trace": submission.trace(error)}


def send(**record: Any) -> None:
    for stream in (sys.stdout, STDOUT):
        if stream and not getattr(stream, "closed", True):
            stream.flush()
    OUTPUT.write(b"\x1ejudge:" + json.dumps(record, ensure_ascii=False).encode("utf-8", "replace") + b"\n")
    OUTPUT.flush()


def finish(**record: Any) -> NoReturn:
    """Ends at once, whatever threads the submission has left."""
    if record:
        send(**record)
    os._exit(0)
