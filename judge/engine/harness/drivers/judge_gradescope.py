"""Stands in for the package gradescope-utils, of which a suite needs only the decorators."""

from __future__ import annotations

import functools
import os
import sys
from types import ModuleType
from typing import Any, Callable

from judge_events import emit

Decorator = Callable[[Any], Any]


def marker(attribute: str, default: Any = None) -> Callable[..., Decorator]:
    def with_value(*values: Any, **named: Any) -> Decorator:
        def mark(test: Any) -> Any:
            setattr(test, attribute, [*values, *named.values(), default][0])
            return test

        return mark

    return with_value


def with_argument(name: str, callback: Callable[[Any], None]) -> Decorator:
    def decorate(test: Any) -> Any:
        @functools.wraps(test)
        def wrapper(*arguments: Any, **named: Any) -> Any:
            return test(*arguments, **named, **{name: callback})

        return wrapper

    return decorate


def partial_credit(weight: float) -> Decorator:
    scored = with_argument("set_score", lambda score: emit("score", float(score) / weight if weight else 1))
    return lambda test: marker("__weight__")(weight)(scored(test))


def check_submitted_files(paths: list[str], base: str = "") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def install() -> None:
    decorators = {
        "weight": marker("__weight__"),
        "number": marker("__number__"),
        "tags": marker("__tags__"),
        "visibility": marker("__visibility__"),
        "hide_errors": marker("__hide_errors__", "Test failed"),
        "leaderboard": lambda *_, **__: with_argument("set_leaderboard_value", lambda value: None),
        "partial_credit": partial_credit,
    }
    contents: dict[str, dict[str, Any]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.decorators": decorators,
        ".autograder_utils.files": {"check_submitted_files": check_submitted_files, "SUBMISSION_BASE": "."},
        ".autograder_utils.json_test_runner": {"JSONTestRunner": object},
    }
    for suffix, members in contents.items():
        module = sys.modules["gradescope_utils" + suffix] = ModuleType("gradescope_utils" + suffix)
        vars(module).update(members, __path__=[])
        parent, _, name = module.__name__.rpartition(".")
        if parent:
            setattr(sys.modules[parent], name, module)
