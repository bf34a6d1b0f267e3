"""Runs the code test in ../test, or else the calls on standard input, on a submission.

`driver.json`, beside this file, names the submission's files.
"""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
from types import CodeType, ModuleType

from judge_records import encode, finish, raised, send
from judge_submission import Submission, bound_in, members_read, names_in, summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HERE = os.path.dirname(__file__)
PROGRAM = os.path.dirname(HERE) + "/"


class TestNames(dict):  # type: ignore[type-arg]
    """A test's own variables, which leave those of the submission alone."""

    def __init__(self, modules: list[ModuleType]) -> None:
        super().__init__(__name__="__test__")
        self.modules = modules

    def __missing__(self, name: str) -> Any:
        for module in self.modules:
            # A variable named `list` or `sum` must not keep the test from calling the built-in.
            if name in vars(module) and (callable(vars(module)[name]) or not hasattr(builtins, name)):
                return vars(module)[name]
        raise KeyError(name)


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


def compile_test(tree: ast.Module) -> list[CodeType]:
    """The statements, and then the expression that the test ends with, if any."""
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return [compile(tree, "<test>", "exec", dont_inherit=True)]
    statements = compile(ast.Module(tree.body[:-1], []), "<test>", "exec", dont_inherit=True)
    return [statements, compile(ast.Expression(last.value), "<test>", "eval", dont_inherit=True)]


def run_prelude(module: ModuleType, name: str) -> None:
    before = set(vars(module))
    exec(compile(read(PROGRAM + name), name, "exec", dont_inherit=True), vars(module))
    for added in set(vars(module)) - before - set(vars(builtins)):
        setattr(builtins, added, vars(module)[added])  # for the submission's other files


def load(submission: Submission, first: ModuleType, entries: list[str]) -> list[ModuleType]:
    """The test's input is kept back until the submission has been loaded."""
    os.lseek(0, 0, os.SEEK_END)
    sys.meta_path.insert(0, submission)
    modules: list[ModuleType] = []
    for entry in entries:
        name = os.path.splitext(os.path.basename(entry))[0]
        module = sys.modules.get(name) if modules else None
        if not module or not submission.owns(getattr(module, "__file__", None)):
            module = ModuleType(name) if modules else first
            module.__name__, module.__file__ = name, PROGRAM + entry
            sys.modules[name] = module
            sys.path.insert(0, os.path.dirname(os.path.abspath(PROGRAM + entry)))
            if hasattr(sys.modules.get("sitecustomize"), "adopt"):
                sys.modules["sitecustomize"].adopt(name, PROGRAM + entry)
            submission.load(module, os.path.abspath(PROGRAM + entry))
        modules.append(module)
    os.lseek(0, 0, os.SEEK_SET)
    send(loaded=True)
    return modules or [first]


def make_calls(names: TestNames, calls: list[Any], submission: Submission) -> None:
    target = None
    for index, (name, *arguments) in enumerate(calls):
        try:
            if index > 0:
                send(value=encode(getattr(target, name)(*arguments)))
                continue
            target = eval(name, names)(*arguments)
            send()
        except Exception as error:
            send(**raised(error, submission))
            if index == 0:
                return


def main() -> None:
    settings = json.loads(read(HERE + "/driver.json"))
    sys.path[0] = os.path.abspath(PROGRAM)
    is_code_test = os.path.exists("../test/code")
    calls = [] if is_code_test else [json.loads(line) for line in open(os.dup(0), "rb")]
    first = ModuleType("solution")
    try:
        tree = ast.parse(read("../test/code") if is_code_test else "", "<test>")
        parts = compile_test(tree)
        if settings["prelude"]:
            run_prelude(first, settings["prelude"])
    except Exception as error:
        finish(invalid=summary(error))
    send(ready=True)
    used = names_in(tree, ast.Load) - bound_in(tree) | members_read(tree)
    submission = Submission([PROGRAM + name for name in settings["files"]], settings["tested"], used)
    try:
        names = TestNames(load(submission, first, settings["entries"]))
        if not is_code_test:
            make_calls(names, calls, submission)
            finish()
        results = [eval(part, names) for part in parts]
        send(**({"value": encode(results[1])} if len(results) > 1 else {}))
    except BaseException as error:
        send(**raised(error, submission))
    finish()


main()
