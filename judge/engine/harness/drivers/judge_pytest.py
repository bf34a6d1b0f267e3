"""Runs a pytest suite."""

from __future__ import annotations

import ast
import os
import sys
import unittest
from collections import Counter
from typing import Any, Iterator

import judge_guards as guards
import pytest
from _pytest.assertion import rewrite
from judge_events import DONE, SETTINGS, describe, emit, start
from judge_submission import summary

STDOUT = sys.stdout


class Plugin:
    def __init__(self) -> None:
        self.ids: dict[str, str] = {}

    def pytest_sessionstart(self) -> None:
        sys.stdout = STDOUT  # pytest keeps the stream that it found, for its own report

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            guards.report_failure_to_load(node.nodeid + "::", call.excinfo.value)

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            emit("broken", report.nodeid + "::", "skip", report.longrepr[-1])

    @pytest.hookimpl(trylast=True)  # type: ignore[misc]
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        guards.finish_loading()
        instances: Counter[str] = Counter()
        kept = []
        for item in items:
            function = getattr(item, "function", None)
            if guards.submission.owns(getattr(getattr(function, "__code__", None), "co_filename", None)):
                continue
            # The text of a parameter may come from the submission, so instances go by their numbers.
            test_id, bracket, _ = item.nodeid.partition("[")
            instances[test_id] += 1
            test_id = self.ids[item.nodeid] = test_id + (f"\t{instances[test_id]}" if bracket else "")
            for node in item.listchain() if SETTINGS["runs_skipped"] else []:
                node.own_markers[:] = [mark for mark in node.own_markers if mark.name != "skip"]
            if SETTINGS["lists"]:
                name = item.nodeid if len(SETTINGS["tests"]) > 1 else item.nodeid.partition("::")[2]
                describe(test_id, name, function, getattr(item, "cls", None))
            if test_id not in DONE:
                kept.append(item)
        items[:] = kept

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        start(self.ids[nodeid])

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Iterator[None]:
        outcome: Any = yield
        report = outcome.get_result()
        error = call.excinfo.value if call.excinfo else None
        if hasattr(report, "wasxfail") or (report.failed and not error and "XPASS" in str(report.longrepr)):
            emit("fault", "skip", "it is expected to fail")
        elif report.skipped:
            emit("fault", "skip", report.longrepr[-1])
        elif isinstance(error, pytest.FixtureLookupError):
            emit("invalid", f"{item.name} asks for a fixture {error.argname!r}, which is not there")
        elif report.failed:
            is_check = isinstance(error, (AssertionError, pytest.fail.Exception))
            words = summary(error) if error else str(report.longrepr)
            emit(
                "fault",
                "fail" if is_check else "error",
                words,
                guards.submission.trace(error) if error else "",
            )

    def pytest_runtest_logfinish(self) -> None:
        emit("end")


def run() -> None:
    rewrite_asserts = rewrite.rewrite_asserts

    def rewrite_and_guard(tree: ast.Module, source: bytes, path: Any = None, *more: Any) -> None:
        rewrite_asserts(tree, source, path, *more)
        if os.path.abspath(path or "") in guards.SUITE_FILES:
            guards.guard(tree)  # after pytest, whose explanations then do not show the guards

    rewrite.rewrite_asserts = rewrite_and_guard  # type: ignore[assignment]
    guards.install([unittest.TestCase, unittest, pytest])
    sys.stdout = open(os.devnull, "w")
    options = [
        "-c",
        os.devnull,
        "--rootdir=.",
        "--confcutdir=.",
        "--import-mode=append",
        "--capture=no",
        "--tb=no",
    ]
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler", "--continue-on-collection-errors"]
    status = pytest.main([*options, *SETTINGS["tests"]], [Plugin()])
    if status == pytest.ExitCode.INTERRUPTED:
        os._exit(0)
    if status in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR):
        emit("broken", "", "error", "pytest could not start")
