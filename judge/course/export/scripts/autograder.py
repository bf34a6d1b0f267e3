#!/usr/bin/env python3
"""Classroom 50's hook. It runs in the student's checkout, and writes result.json and release-body.md there.

It exits with 0 whatever the score, and otherwise only when the judge itself fails.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from datetime import datetime, timezone
from pathlib import Path

HERE = Path(__file__).resolve().parent
RESULT = Path("result.json")
FEEDBACK = Path("release-body.md")
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"


def submission_time() -> str | None:
    """The commit's time, as Classroom 50 records it. Without git, the time in the submission's tag."""
    # In a container the checkout is another user's, which git accepts only if it is named outright.
    git = ["git", "-c", "safe.directory=*", "--git-dir=.git"]
    for commit in (os.environ.get("GITHUB_SHA") or "HEAD", "HEAD"):
        try:
            shown = subprocess.run([*git, "log", "-1", "--format=%ct", commit, "--"], capture_output=True)
            return datetime.fromtimestamp(int(shown.stdout), timezone.utc).strftime(TIME_FORMAT)
        except (OSError, ValueError):
            continue
    tag = re.match(r"submit/([\d-]{10})T(\d\d)-(\d\d)-(\d\d)Z", os.environ.get("SUBMISSION_TAG", ""))
    return "{}T{}:{}:{}Z".format(*tag.groups()) if tag else None


def student() -> str:
    """The repository's owner. Whoever started the run may be a teammate, or the teacher."""
    names = (os.environ.get(variable) for variable in ("OWNER", "USERNAME", "GITHUB_ACTOR"))
    return next((name for name in names if name), "")


def unpack(archive: tarfile.TarFile, member: tarfile.TarInfo, folder: Path) -> None:
    """File by file, as `extractall` differs between Pythons. The export wrote only plain files."""
    path = folder / member.name
    path.parent.mkdir(parents=True, exist_ok=True)
    contents = archive.extractfile(member)
    path.write_bytes(contents.read() if contents else b"")
    path.chmod(member.mode)


def install_frameworks() -> None:
    """The runner may lack a suite's test framework. If this fails, the judge says what is missing."""
    listed = HERE / "packages.txt"
    packages = listed.read_text().split() if listed.exists() and shutil.which("apt-get") else []
    if not packages or subprocess.run(["dpkg", "-s", *packages], capture_output=True).returncode == 0:
        return
    apt = (["sudo", "-n"] if os.geteuid() != 0 and shutil.which("sudo") else []) + ["apt-get", "-qq"]
    subprocess.run([*apt, "update"])
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages])


def grade(work: Path, made: str | None) -> int:
    for packed in HERE.glob("*.tar.xz"):
        with tarfile.open(packed) as archive:
            for member in archive:
                unpack(archive, member, work)
    assignment = (HERE if (HERE / "assignment/assignment.yaml").exists() else work) / "assignment"
    (work / "metadata.json").write_text(json.dumps({"created_at": made, "users": [{"sid": student()}]}))
    command = [str(work / "runtime/judge"), "hosted", "classroom50", str(assignment / "assignment.yaml"), "."]
    command += ["--metadata", str(work / "metadata.json")]
    command += ["--out", str(work / RESULT), "--feedback", str(work / FEEDBACK)]
    return subprocess.run(command, env={**os.environ, "JUDGE_CACHE": str(work / "cache")}).returncode


def main() -> int:
    made = submission_time()
    if made is None:
        print("::warning::the time of this submission is unknown, so no late penalty is applied")
    # The student may have committed either, as a file or as a link.
    for output in (RESULT, FEEDBACK):
        output.unlink(missing_ok=True)
    install_frameworks()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        status = grade(work, made)
        if status != 0:
            return status
        result = json.loads((work / RESULT).read_bytes())
        shutil.copyfile(work / FEEDBACK, FEEDBACK)
    commit = os.environ.get("COMMIT_URL", "")
    result.update(
        classroom=os.environ.get("CLASSROOM", ""),
        assignment=os.environ.get("ASSIGNMENT", ""),
        submission=os.environ.get("SUBMISSION_TAG", ""),
        commit=commit,
        release=os.environ.get("RELEASE_URL", ""),
        review=os.environ.get("REVIEW_URL") or commit,
        datetime=made or datetime.now(timezone.utc).strftime(TIME_FORMAT),
    )
    RESULT.write_text(json.dumps(result, indent=2) + "\n")
    return 0


sys.exit(main())
