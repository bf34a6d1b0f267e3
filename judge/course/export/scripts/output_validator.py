#!/usr/bin/env python3
"""Runs the checkers and interactor in validator.json, and gives their verdict in the ICPC protocol.

With none, it compares line by line. The flag `worth=POINTS` asks for a score. With `needs=POINTS`, that is
all or nothing, and a checker that gives points has to give so many.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
INPUT, ANSWER, FEEDBACK = sys.argv[1], sys.argv[2], Path(sys.argv[3])
FLAGS = {name: float(value) for name, _, value in (flag.partition("=") for flag in sys.argv[4:])}
FULL = FLAGS.get("needs", FLAGS.get("worth", 0))


def reject() -> None:
    sys.exit(43)


def share_of(text: str, unit: str) -> float:
    if unit == "ignored" or (unit == "points" and not FULL):
        return 1
    return float(text.split()[0]) / {"share": 1, "percent": 100, "points": FULL}[unit]


def ask_icpc(command: list[str], unit: str, output: Any) -> float:
    code = subprocess.run(command, stdin=output, check=False).returncode
    if code != 42:
        sys.exit(43 if code == 43 else 1)
    share = 1.0
    for name, its_unit in (("score.txt", unit), ("score_multiplier.txt", "share")):
        if (FEEDBACK / name).exists():
            share = share_of((FEEDBACK / name).read_text(), its_unit)
            (FEEDBACK / name).unlink()
    return share


def ask_testlib(command: list[str], unit: str) -> float:
    ran = subprocess.run(command, stderr=subprocess.PIPE, check=False)
    (FEEDBACK / "judgemessage.txt").write_bytes(ran.stderr)
    said = ran.stderr.decode(errors="replace")
    if partial := re.match(r"partially correct \((\d+)\)", said):
        return share_of(partial[1], "percent")
    if ran.returncode == 7:
        return share_of(said.removeprefix("points"), unit)
    if ran.returncode not in (0, 1, 2, 4, 8) or said.startswith("Traceback"):
        sys.exit(said)
    return float(ran.returncode == 0)


def ask_cms(command: list[str], unit: str) -> float:
    ran = subprocess.run(command, capture_output=True, check=True)
    (FEEDBACK / "teammessage.txt").write_bytes(ran.stderr)
    return share_of(ran.stdout.decode(), unit)


def ask(validator: Any, output: Path, interacts: bool) -> float:
    """The share of the points. An interactor may write to `output`, and a checker reads it."""
    words = [word.replace("{here}", str(HERE)) for word in validator["command"]]
    start = 2 if words[0] == "python3" else 1
    files = {
        "icpc": [INPUT, ANSWER, f"{FEEDBACK}/"],
        "testlib": [INPUT, str(output), ANSWER],
        "cms": [INPUT, ANSWER, str(output)],
    }[validator["protocol"]]
    command = words[:start] + files + words[start:]
    if validator["protocol"] == "icpc":
        return ask_icpc(command, validator["unit"], None if interacts else output.open("rb"))
    share = (ask_testlib if validator["protocol"] == "testlib" else ask_cms)(command, validator["unit"])
    if share == 0:
        reject()
    return share


def lines_of(path: Path, ignores_case: bool) -> list[bytes]:
    text = path.read_bytes().rstrip()
    return [line.rstrip() for line in (text.lower() if ignores_case else text).split(b"\n")]


def main() -> None:
    settings = json.loads((HERE / "validator.json").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "output"
        output.write_bytes(b"" if settings["interactor"] else sys.stdin.buffer.read())
        share = ask(settings["interactor"], output, True) if settings["interactor"] else 1
        # An interactor's own score stands. Otherwise all the checkers have to accept, and the first scores.
        shares = [ask(checker, output, False) for checker in settings["checkers"] if share == 1] or [share]
        has_validator = settings["interactor"] or settings["checkers"]
        ignores_case = settings["ignores_case"]
        if not has_validator and lines_of(output, ignores_case) != lines_of(Path(ANSWER), ignores_case):
            reject()
    if "worth" in FLAGS:
        share = float(shares[0] > 1 - 1e-9) if "needs" in FLAGS else shares[0]
        (FEEDBACK / "score.txt").write_text(f"{share * FLAGS['worth']:.12f}\n")
    sys.exit(42)


main()
