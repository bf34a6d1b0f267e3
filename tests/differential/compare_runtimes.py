"""Judges each Python and Java solution of some problems both with resident runtimes and with fresh processes.

usage: compare_runtimes.py JUDGE PROBLEM...
It fails if any test's verdict or score differs, or if no test ran in a resident runtime.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

SUFFIXES = (".py", ".java")


def solutions_of(problem):
    """Those that a problem file lists or has in `wrong`, or that a package has in `submissions`."""
    if problem.is_dir():
        found = [*problem.glob("submissions/*/*"), *problem.glob("solutions/*")]
    else:
        keys = yaml.safe_load(problem.read_text(encoding="utf-8"))
        listed = [entry for entry in [keys.get("reference"), *keys.get("solutions", [])] if entry]
        names = [entry["source"] if isinstance(entry, dict) else entry for entry in listed]
        found = [problem.parent / name for name in names] + list(problem.parent.glob("wrong/*"))
    parts = {path: list(path.rglob("*")) if path.is_dir() else [path] for path in found}
    return sorted({path.resolve() for path in found if any(part.suffix in SUFFIXES for part in parts[path])})


def judged(judge, problem, solution, *flags):
    call = [judge, "run", problem, solution, "--json", "--max-timeouts", "1", *flags]
    if problem.is_dir():
        call.append("--no-cache")  # deriving a package's time limit caches results from fresh processes
    done = subprocess.run(call, capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.returncode in (0, 1) else None


def grades(result):
    return result and [
        result["verdict"],
        result["score"],
        *((t["verdict"], t["score"]) for t in result["tests"]),
    ]


def main(judge, *problems):
    counts = Counter()
    for problem in map(Path, problems):
        for solution in solutions_of(problem):
            resident = judged(judge, problem, solution)
            fresh = judged(judge, problem, solution, "--fresh-processes")
            if grades(resident) != grades(fresh):
                counts["programs that DIFFER"] += 1
                print(f"{solution}:\n  resident {grades(resident)}\n  fresh    {grades(fresh)}", flush=True)
            if not resident:
                counts["programs that could not be judged"] += 1
                continue
            language = resident["language"]
            ran = [test for test in resident["tests"] if not test["skipped"]]
            counts[f"{language} programs"] += 1
            counts[f"{language} tests"] += len(ran)
            counts[f"{language} tests, resident"] += sum("resident" in test for test in ran)
    for name, count in sorted(counts.items()):
        print(f"{count:7} {name}")
    if resident and resident["isolation"] != "full":
        return 77
    was_tried = counts["python tests, resident"] + counts["java tests, resident"] > 0
    return 0 if was_tried and not counts["programs that DIFFER"] else 1


with tempfile.TemporaryDirectory() as cache:
    os.environ["JUDGE_CACHE"] = cache
    sys.exit(main(*sys.argv[1:]))
