"""Lets a program that starts in a subfolder import as it does in an IDE, or under `python -m`.

Python runs this before the program. A function's driver calls `adopt` for the submission. Where a test asks
for an exit code, it also tells an uncaught exception from `sys.exit(1)`.
"""

import os
import sys


def adopt(module_name: str, path: str) -> None:
    """Puts the folders above the file last on the search path, and gives its module a package."""
    root = os.path.abspath("../program")
    top = folder = os.path.dirname(os.path.abspath(path))
    above = folder
    while above.startswith(root + "/"):
        above = os.path.dirname(above)
        sys.path.append(above)
    while top.startswith(root + "/") and os.path.exists(os.path.dirname(top) + "/__init__.py"):
        top = os.path.dirname(top)
    if top == root:
        package = sys.modules["program"] = type(sys)("program")
        package.__path__ = [root]
    sys.modules[module_name].__package__ = folder[len(os.path.dirname(top)) + 1 :].replace("/", ".")


def report_crash(kind: "type[BaseException]", error: BaseException, frames: object) -> None:
    print("This exception was not caught:", file=sys.__stderr__)
    sys.__excepthook__(kind, error, error.__traceback__)


if "JUDGE_CHECKS_EXIT" in os.environ:
    sys.excepthook = report_crash
if "JUDGE_TRACES" in os.environ:
    __import__("judge_trace")  # while this folder is still on the path
if os.environ.pop("JUDGE_FORKS", None):
    __import__("judge_forks").serve()
sys.path[:] = [entry for entry in sys.path if entry != os.path.dirname(__file__)]
ENTRY = getattr(sys, "argv", [""])[0]
if ENTRY.startswith("../program/") and (ENTRY.count("/") > 2 or len(os.listdir("../program")) > 1):
    adopt("__main__", ENTRY)
