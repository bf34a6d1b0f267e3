"""Runs a unittest suite."""

from __future__ import annotations

import os
import sys
import unittest
from itertools import groupby
from types import ModuleType

import judge_guards as guards
from judge_events import DONE, SETTINGS, describe, emit, start
from judge_submission import summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator


class Listener(unittest.TestResult):
    group = ""
    ids: dict[int, str] = {}

    def startTest(self, test: unittest.TestCase) -> None:
        start(self.ids[id(test)])

    def stopTest(self, test: unittest.TestCase) -> None:
        emit("end")

    def note(self, test: Any, *fault: str) -> None:
        if id(test) in self.ids:
            emit("fault", *fault)
        elif not str(test).startswith("tearDown"):
            emit(
                "broken",
                self.group.split("::")[0] + "::" if "setUpModule" in str(test) else self.group,
                *fault,
            )

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        status = "fail" if issubclass(err[0], AssertionError) else "error"
        self.note(test, status, summary(err[1]), guards.submission.trace(err[1]))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note(getattr(test, "test_case", test), "skip", reason)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any = None) -> None:
        self.note(test, "skip", "it is expected to fail")

    addUnexpectedSuccess = addExpectedFailure


class Group(unittest.TestSuite):
    name = ""

    def run(self, result: Any, debug: bool = False) -> Any:
        result.group = self.name
        emit("enter", self.name)
        return super().run(result, debug)


def flatten(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def load(file: str) -> list[Group]:
    module = ModuleType(os.path.splitext(os.path.basename(file))[0])
    module.__file__ = os.path.abspath(file)
    sys.modules[module.__name__] = module
    guards.SuiteLoader(module.__name__, module.__file__).exec_module(module)
    groups = []
    for owner, tests in groupby(flatten(unittest.TestLoader().loadTestsFromModule(module)), type):
        if guards.submission.owns(getattr(sys.modules.get(owner.__module__), "__file__", None)):
            continue
        group = Group()
        group.name = f"{file}::{owner.__name__}::"
        for test in tests:
            method = test.id().rpartition(".")[2]
            name = f"{owner.__name__}.{method}"
            test_id = Listener.ids[id(test)] = group.name + method
            if SETTINGS["lists"]:
                shown = f"{module.__name__}.{name}" if len(SETTINGS["tests"]) > 1 else name
                describe(test_id, shown, getattr(test, method, None), owner)
            if test_id not in DONE and group.name not in DONE:
                group.addTest(test)
        groups.append(group)
    return groups


def run() -> None:
    guards.install([unittest.TestCase, unittest.TestResult, unittest.TestSuite, unittest])
    groups = []
    for file in SETTINGS["tests"]:
        try:
            groups += load(file)
        except BaseException as error:
            guards.report_failure_to_load(file + "::", error)
    guards.finish_loading()
    kept = [
        list(group) for group in groups
    ]  # a suite lets go of each test, whose id could then be used again
    unittest.TestSuite(group for group, tests in zip(groups, kept) if tests).run(Listener())
