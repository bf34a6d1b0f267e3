"""Compares `judge stress` with Hypothesis on the wrong Python programs: against_hypothesis.py JUDGE."""

import json
import os
import random
import runpy
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import hypothesis

PROGRAMS = Path(__file__).resolve().parent / "wrong_programs"
MAX_EXAMPLES = 500


def output_of(command, text):
    try:
        ran = subprocess.run(command, input=text, capture_output=True, text=True, timeout=5)
    except subprocess.TimeoutExpired:
        return None
    return ran.stdout.split() if ran.returncode == 0 else None


def by_hypothesis(wrong, reference):
    """The runs until the first failure, and the smallest input."""
    fails = {}

    def is_failure(text):
        if text not in fails:
            fails[text] = output_of([sys.executable, "-IS", wrong], text) != output_of([reference], text)
        return fails[text]

    strategy = runpy.run_path(str(wrong.parents[1] / "strategy.py"))["inputs"]
    settings = hypothesis.settings(max_examples=MAX_EXAMPLES, database=None, deadline=None)
    try:
        smallest = hypothesis.find(strategy, is_failure, settings=settings, random=random.Random(1))
    except hypothesis.errors.NoSuchExample:
        return None
    return list(fails.values()).index(True) + 1, smallest


def by_stress(wrong, cache):
    command = [sys.argv[1], "stress", wrong.parents[1], wrong, "--json", "--jobs", "1", "--budget", "20s"]
    environment = {**os.environ, "JUDGE_CACHE": cache}
    result = json.loads(subprocess.run(command, capture_output=True, env=environment).stdout)
    return (result["tried_to_find"], result["input"]) if result["found"] else None


def compare(wrong):
    with tempfile.TemporaryDirectory() as folder:
        reference = f"{folder}/reference"
        subprocess.run(["gcc", "-O1", "-o", reference, wrong.parents[1] / "reference.c", "-lm"], check=True)
        return by_stress(wrong, f"{folder}/cache"), by_hypothesis(wrong, reference)


def summary(numbers):
    return f"median {statistics.median(numbers):g}, mean {statistics.mean(numbers):.1f}"


def main():
    programs = sorted(PROGRAMS.glob("*/wrong/*.py"))
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(compare, programs))
    both = [pair for pair in results if all(pair)]
    for side, name in enumerate(["judge stress", "Hypothesis"]):
        runs = [pair[side][0] for pair in both]
        sizes = [len(pair[side][1]) for pair in both]
        print(f"{name} finds {sum(bool(pair[side]) for pair in results)} of {len(results)}.")
        print(f"  Runs on the {len(both)} that both find: {summary(runs)}. Bytes: {summary(sizes)}.")
    orders = [(len(ours[1]) > len(theirs[1])) - (len(ours[1]) < len(theirs[1])) for ours, theirs in both]
    print(f"The input of stress is shorter {orders.count(-1)} times, and longer {orders.count(1)} times.")
    for program, (ours, theirs) in zip(programs, results):
        if not ours or (theirs and len(ours[1]) > len(theirs[1])):
            print(program.relative_to(PROGRAMS), ours, theirs)
    return 0 if all(ours for ours, _ in results) else 1


if __name__ == "__main__":
    sys.exit(main())
