"""Tells the judge what a suite does, as it happens. engine/task_types/suite/events.hpp has the format."""

from __future__ import annotations

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

with open(os.dup(0), encoding="utf-8", newline="\n") as request:
    _NONCE, _settings, *_earlier = request.read().split("\n")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
_OUTPUT = open(os.dup(3), "wb", buffering=0)
os.close(3)

SETTINGS: dict[str, Any] = json.loads(_settings)
DONE = {line[1:] for line in _earlier}
STOPPED = {line[1:] for line in _earlier if line.startswith("!")}


def emit(*fields: object) -> None:
    texts = [str(field).replace("\x1e", " ").replace("\x1f", " ") for field in fields]
    _OUTPUT.write(("\x1f".join([_NONCE, *texts]) + "\x1e").encode("utf-8", "replace"))


def start(test_id: str) -> None:
    try:
        if sys.__stdout__:
            sys.__stdout__.flush()
        os.write(1, f"\x1e{test_id}\n".encode("utf-8", "replace"))
    except (OSError, ValueError):
        pass  # the submission has closed it
    emit("start", test_id)


def describe(test_id: str, name: str, function: Any, owner: Any = None, **more: Any) -> None:
    """Lists a test, with what the decorators of gradescope-utils say of it."""
    about: dict[str, Any] = {"id": test_id, "name": name, **more}
    for key in ("weight", "visibility", "hide_errors"):
        about[key] = getattr(function, f"__{key}__", getattr(owner, f"__{key}__", None))
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if hasattr(function, "__code__"):
        about.update(
            file=os.path.relpath(function.__code__.co_filename), line=function.__code__.co_firstlineno
        )
    emit("about", json.dumps(about))
