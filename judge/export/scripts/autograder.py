#!/usr/bin/env python3
"""Classroom 50's hook. It runs in the student's checkout, and writes result.json there.

It exits with 0 whatever the score, and otherwise only when the judge itself fails.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import datetime, timezone
from pathlib import Path

HERE = Path(__file__).resolve().parent


def commit_time() -> str:
    command = ["git", "log", "-1", "--format=%ct"]
    seconds = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return datetime.fromtimestamp(int(seconds), timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def main() -> int:
    made = commit_time()
    Path("result.json").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        # The files may have been shipped without their modes, or to a place that cannot be written.
        shutil.copytree(HERE / "runtime", work / "runtime")
        for program in ("judge", "lib/loader"):
            (work / "runtime" / program).chmod(0o755)
        metadata = {"created_at": made, "users": [{"sid": os.environ.get("GITHUB_ACTOR", "")}]}
        (work / "metadata.json").write_text(json.dumps(metadata))
        command = [
            str(work / "runtime/judge"),
            "hosted",
            "classroom50",
            str(HERE / "assignment/assignment.yaml"),
            ".",
        ]
        command += ["--metadata", str(work / "metadata.json"), "--out", str(work / "result.json")]
        status = subprocess.run(command, env={**os.environ, "JUDGE_CACHE": str(work / "cache")}).returncode
        if status != 0:
            return status
        result = json.loads((work / "result.json").read_text(encoding="utf-8"))
    commit = os.environ.get("COMMIT_URL", "")
    result.update(
        classroom=os.environ.get("CLASSROOM", ""),
        assignment=os.environ.get("ASSIGNMENT", ""),
        submission=os.environ.get("SUBMISSION_TAG", ""),
        commit=commit,
        release=os.environ.get("RELEASE_URL", ""),
        review=os.environ.get("REVIEW_URL") or commit,
        datetime=made,
    )
    Path("result.json").write_text(json.dumps(result, indent=2) + "\n")
    return 0


sys.exit(main())
