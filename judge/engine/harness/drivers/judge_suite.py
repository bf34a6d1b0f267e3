"""Runs the Python suite in the current folder, with the framework that the judge names."""

from __future__ import annotations

import importlib
import os
import sys
import unittest

from judge_events import SETTINGS, emit


def main() -> None:
    if "candidates" in SETTINGS:
        from importlib.util import find_spec

        for name in SETTINGS["candidates"]:
            if name in sys.modules or find_spec(name):
                emit("installed", name)
        return
    if SETTINGS["uses_gradescope"]:
        importlib.import_module("judge_gradescope").install()
    vars(unittest)["main"] = lambda *_, **__: None  # a suite may call it as it loads
    if SETTINGS["runs_skipped"]:
        vars(unittest)["skip"] = lambda reason: reason if callable(reason) else lambda test: test
    importlib.import_module("judge_" + SETTINGS["framework"]).run()


main()
emit("done")
if sys.__stdout__ and not sys.__stdout__.closed:
    sys.__stdout__.flush()
os._exit(0)
