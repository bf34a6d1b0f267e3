"""Lists the examples of a file of doctests, and runs them. What they should print stays with the judge."""

from __future__ import annotations

import ast
import importlib
import io
import json
import os
import sys

import judge_guards as guards
from judge_events import DONE, SETTINGS, STOPPED, emit, start
from judge_submission import DEFINITIONS, summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator


def docstrings(node: ast.AST, name: str) -> Iterator[tuple[str, str, int]]:
    body = getattr(node, "body", [])
    if body and isinstance(body[0], ast.Expr) and isinstance(getattr(body[0].value, "value", None), str):
        yield name, getattr(body[0].value, "value", ""), body[0].lineno
    for member in body:
        if isinstance(member, DEFINITIONS):
            yield from docstrings(
                member, member.name if isinstance(node, ast.Module) else f"{name}.{member.name}"
            )


def list_examples(file: str) -> None:
    import doctest

    with open(file, encoding="utf-8") as source:
        text = source.read()
    stem = os.path.splitext(os.path.basename(file))[0]
    if file.endswith(".md"):
        text = "\n".join("" if line.lstrip().startswith("```") else line for line in text.split("\n"))
    for name, docstring, line in (
        docstrings(ast.parse(text, file), stem) if file.endswith(".py") else [(stem, text, 1)]
    ):
        set_up, number = [], 0
        for example in doctest.DocTestParser().get_examples(docstring, name):
            flags = [flag for flag, bit in doctest.OPTIONFLAGS_BY_NAME.items() if example.options.get(bit)]
            is_skipped = "SKIP" in flags and not SETTINGS["runs_skipped"]
            expects_error = is_skipped or "SyntaxError" in example.want
            statements = (
                []
                if expects_error
                else ast.parse("\n" * (line + example.lineno - 1) + example.source, file).body
            )
            if not example.want and not any(isinstance(one, (ast.Expr, ast.Assert)) for one in statements):
                set_up += [] if is_skipped else [example.source]
                continue
            number += 1
            about = {
                "id": f"{file}::{name}:{line}::{number}",
                "name": f"{name}[{number}]",
                "skipped": is_skipped,
            }
            own = {"set_up": set_up, "source": example.source, "want": example.want, "flags": flags}
            own["exception"] = example.exc_msg or ""
            emit("about", json.dumps({**about, "file": file, "line": line + example.lineno, "example": own}))
            set_up = set_up if is_skipped else []


class BoundedText(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 1 << 20 else len(text)


def execute(source: str, names: dict[str, Any]) -> tuple[str, BaseException | None]:
    """What it prints, and what it raises."""
    stdout, sys.stdout = sys.stdout, BoundedText()
    printed = sys.stdout
    try:
        exec(compile(source, "<doctest>", "single", dont_inherit=True), names)
        return printed.getvalue(), None
    except BaseException as error:
        return "", error
    finally:
        sys.stdout = stdout


def set_up(source: str, names: dict[str, Any]) -> BaseException | None:
    """Of several names in one import, those that are there are imported."""
    statement = next(iter(ast.parse(source).body), None)
    if (
        not isinstance(statement, ast.ImportFrom)
        or (statement.module or "").split(".")[0] not in guards.MODULES
    ):
        return execute(source, names)[1]
    for alias in statement.names:
        execute(
            f"from {statement.module} import {alias.name}" + (f" as {alias.asname}" if alias.asname else ""),
            names,
        )
    return None


def run_docstring(examples: list[dict[str, Any]], names: dict[str, Any]) -> None:
    """After a crash, the examples that came before it are run again, for the state that they leave."""
    for example in examples:
        is_new = example["id"] not in DONE
        start(example["id"]) if is_new else emit("step")
        sources = [*example["set_up"], example["source"]]
        if example["id"] in STOPPED:
            # It is not known which of them stopped it.
            sources = [one for index, one in enumerate(sources) if f"{example['id']}\t{index}" in DONE]
        errors = []
        for index, source in enumerate(sources):
            is_last = source is example["source"]
            printed, error = execute(source, names) if is_last else ("", set_up(source, names))
            errors += [error] if error and not is_last else []
            if is_new and not is_last:
                emit("passed", f"{example['id']}\t{index}")
        if is_new:
            error = errors[0] if errors else error
            status = "error" if errors else "raised" if error else "printed"
            module = type(error).__module__
            owner = module + "." if error and module not in ("builtins", *guards.MODULES) else ""
            emit(
                "fault",
                status,
                *((owner + summary(error), guards.submission.trace(error)) if error else [printed]),
            )
            emit("end")


def run() -> None:
    if SETTINGS["lists"]:
        for file in SETTINGS["tests"]:
            try:
                list_examples(file)
            except (SyntaxError, ValueError) as error:
                emit("broken", "", "error", summary(error), "", file, getattr(error, "lineno", 0) or 0)
        return
    guards.install([])
    shared: dict[str, Any] = {}
    try:
        modules = [importlib.import_module(name) for name in SETTINGS["modules"]]
    except BaseException as error:
        return guards.report_failure_to_load("", error)
    guards.finish_loading()
    for module in modules:
        shared.update(vars(module), **{module.__name__: vars(module).get(module.__name__, module)})
    docstrings: dict[str, list[dict[str, Any]]] = {}
    for example in SETTINGS["examples"]:
        docstrings.setdefault(example["id"].rpartition("::")[0], []).append(example)
    for examples in docstrings.values():
        if any(example["id"] not in DONE for example in examples):
            run_docstring(examples, dict(shared))
