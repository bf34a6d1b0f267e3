"""Scores `judge similar` and Debian's sim on the IR-Plag data set: measure_similarity.py JUDGE DATA_FOLDER.

Each task is one class. Each file is scored against the task's original, and is a copy or is not.
The threshold for F1 is the best one on tasks 1 to 3; the figures to report are those of tasks 4 to 7.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def judge_scores(judge: str, folder: Path) -> dict[str, float]:
    pairs = json.loads(output_of(judge, "similar", str(folder), "--json"))["pairs"]
    return {
        p["a"] if p["b"] == "original" else p["b"]: p["score"]
        for p in pairs
        if "original" in (p["a"], p["b"])
    }


def sim_scores(folder: Path, run: int) -> dict[str, float]:
    """The share of the original that is found in each file."""
    scores = {}
    for path in folder.iterdir():
        report = output_of(
            "sim_java", "-p", "-S", "-t1", f"-r{run}", str(folder / "original.java"), "/", str(path)
        )
        scores[path.stem] = max(map(int, re.findall(r"consists for (\d+) %", report)), default=0) / 100
    return scores


def area_under_curve(rows: list[tuple[float, bool]]) -> float:
    wins = [(a > b) + (a == b) / 2 for a, is_copy in rows if is_copy for b, also in rows if not also]
    return sum(wins) / len(wins)


def f1(rows: list[tuple[float, bool]], threshold: float) -> float:
    found = [is_copy for score, is_copy in rows if score >= threshold]
    return 2 * sum(found) / (len(found) + sum(is_copy for _, is_copy in rows))


def main(judge: str, data: str) -> None:
    results: dict[str, list[list[tuple[float, bool]]]] = {}
    for task in sorted(Path(data).glob("case-*")):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for number, path in enumerate(sorted(task.rglob("*.java"))):
                kind = path.relative_to(task).parts[0]
                shutil.copy(
                    path, folder / ("original.java" if kind == "original" else f"{kind[:3]}{number}.java")
                )
            others = [path.stem for path in folder.iterdir() if path.stem != "original"]
            tools = {
                "judge": judge_scores(judge, folder),
                **{f"sim -r{run}": sim_scores(folder, run) for run in (4, 8, 12, 24)},
            }
            for tool, scores in tools.items():
                results.setdefault(tool, []).append(
                    [(scores.get(one, 0), one.startswith("pla")) for one in others]
                )
    for tool, tasks in results.items():
        tuning = [pair for task in tasks[:3] for pair in task]
        held_out = [pair for task in tasks[3:] for pair in task]
        threshold = max((f1(tuning, score), score) for score, _ in tuning)[1]
        print(f"{tool:9} tasks 1-3: AUC {area_under_curve(tuning):.3f}", end="")
        if "--tuning" not in sys.argv:
            area, balance = area_under_curve(held_out), f1(held_out, threshold)
            print(
                f"   tasks 4-7: AUC {area:.3f}, F1 {balance:.3f} at {threshold:.2f}",
                end="",
            )
        print()


main(sys.argv[1], sys.argv[2])
