r"""Runs the examples in the manual, and checks its links.

usage: examples_test.py JUDGE [PAGE...]

Each page under docs/ that has a `console` block is run from top to bottom, in an empty folder of its own.

- A block after a line that ends like "Save this as `sum.yaml`:" is written to that file.
- In a `console` block, a line that starts with "$ " is a command, which goes on after a final backslash. All
  of a page's commands run in one shell. The lines up to the next command are what it has to print.
- In those lines, "..." alone stands for any lines, and within a line for any text. What differs from run to
  run, such as measured times, is masked: see MASKS.
- A command has to exit with 0, unless the next one is `echo $?`. `judge run` and `judge stress` may exit with
  1, since they print their verdict.
- `judge serve` stays running until the page ends. It gets a free port, which stands in for 127.0.0.1:8080.
  What it prints is in ~/server.log.
- A block inside an HTML comment runs too. That is for the steps that the reader takes in a browser.
- Any other block on such a page is an error, unless it comes after "<!-- not run: REASON -->".

The examples need bash, curl, jq, python3, gcc and g++.
"""

from __future__ import annotations

import os
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
SHOWN_ADDRESS = "127.0.0.1:8080"
PATIENCE_SECONDS = 120

DURATION = r"[\d.]+ m?s\b"
MASKS = [
    (r" +\d+ ms +[\d.]+ MiB", " TIME MEMORY"),
    (rf"\b(AC|WA|TLE|MLE|OLE|RE) {DURATION} *", r"\1 TIME "),
    (rf"(proposed time limit:|needs at least) {DURATION}", r"\1 TIME"),
    (r"\(\d+ tried\)", "(N tried)"),
    (r"^isolation: .*", "isolation: LEVEL"),
    (r"\b[0-9a-f]{64}\b", "SECRET"),
    (r"\b\d+\.\d+\.\d+\b(?![.:])", "VERSION"),
]


class Failure(Exception):
    def __init__(self, line: int, message: str):
        super().__init__(f"{line}: {message}")


@dataclass
class Block:
    line: int
    language: str
    introduction: str
    lines: list[str] = field(default_factory=list)


@dataclass
class Command:
    line: int
    text: str
    shown: list[str] = field(default_factory=list)


def parse(page: Path) -> tuple[list[tuple[int, str]], list[Block]]:
    """The numbered lines of prose, and the fenced blocks."""
    prose: list[tuple[int, str]] = []
    blocks: list[Block] = []
    introduction, indent = "", None
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        fence = re.fullmatch(r"( *)```(\S*)", line)
        if fence and indent is None:
            blocks.append(Block(number, fence[2], introduction))
            introduction, indent = "", len(fence[1])
        elif fence:
            indent = None
        elif indent is not None:
            blocks[-1].lines.append(line[indent:])
        else:
            prose.append((number, line))
            introduction = line.strip() or introduction
    if indent is not None:
        raise Failure(blocks[-1].line, "this block is never closed")
    return prose, blocks


def anchors_of(page: Path) -> set[str]:
    """As GitHub names them."""
    anchors: set[str] = set()
    for _, line in parse(page)[0]:
        if heading := re.fullmatch(r"#+ (.*)", line):
            name = anchor = re.sub(r"[^\w\- ]", "", heading[1].lower()).replace(" ", "-")
            repeats = 0
            while anchor in anchors:
                repeats += 1
                anchor = f"{name}-{repeats}"
            anchors.add(anchor)
    return anchors


def broken_links(page: Path) -> Iterator[Failure]:
    for number, line in parse(page)[0]:
        without_code = re.sub(r"`[^`]*`", "", line)
        for link in re.findall(r'(?:\]\(|\b(?:src|href)="|^\[[^]]+\]: +)([^)"\s]+)', without_code):
            if re.match(r"[a-z]+:", link):
                continue
            path, _, anchor = unquote(link).partition("#")
            target = page.parent / path if path else page
            if not target.exists():
                yield Failure(number, f"the link {link} leads to no file")
            elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
                yield Failure(number, f"the link {link} leads to no heading")


def commands_of(block: Block) -> list[Command]:
    commands: list[Command] = []
    for number, line in enumerate(block.lines, block.line + 1):
        if commands and commands[-1].text.endswith("\\"):
            commands[-1].text += "\n" + line
        elif line.startswith("$ "):
            commands.append(Command(number, line[2:]))
        elif commands:
            commands[-1].shown.append(line)
        else:
            raise Failure(number, 'a console block has to start with "$ "')
    return commands


def masked(lines: list[str]) -> list[str]:
    result = []
    for line in lines:
        for pattern, replacement in MASKS:
            line = re.sub(pattern, replacement, line)
        result.append(line.rstrip())
    while result and not result[-1]:
        result.pop()
    return result


def matches(shown: list[str], printed: str) -> bool:
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in masked(shown)
    )
    return re.fullmatch(pattern, "".join(line + "\n" for line in masked(printed.splitlines()))) is not None


def stop(process: subprocess.Popen[str]) -> None:
    """Ends a process that was started in a session of its own, and whatever it is running."""
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()


class Terminal(ExitStack):
    """A shell in an empty folder, and the server that a page starts there."""

    def __init__(self, judge: Path, cache: Path):
        super().__init__()
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="judge-docs-"))).resolve()
        self.folder = self.home / "work"
        self.folder.mkdir()
        self.environment = {
            "PATH": f"{judge.parent}:/usr/bin:/bin",
            "HOME": str(self.home),
            "JUDGE_CACHE": str(cache),
            "LC_ALL": "C.UTF-8",
        }
        self.address: str | None = None
        self.status = 0
        self.shell = self.start(["bash", "-o", "pipefail"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def start(self, arguments: list[str], **streams) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            arguments,
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
            start_new_session=True,
            **streams,
        )
        self.callback(stop, process)
        return process

    def read(self, path: Path) -> str:
        """What a command printed, as the reader would see it."""
        text = path.read_text(encoding="utf-8", errors="replace").replace("\ufeff", "")
        text = text.replace(f"{self.folder}/", "")
        return text.replace(self.address, SHOWN_ADDRESS) if self.address else text

    def write(self, block: Block, name: str) -> None:
        path = (self.folder / name).resolve()
        if self.folder not in path.parents:
            raise Failure(block.line, f"{name} is outside the page's folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(line + "\n" for line in block.lines), encoding="utf-8")

    def serve(self, command: Command) -> str:
        log = self.home / "server.log"
        with log.open("w") as file:
            arguments = [*shlex.split(command.text), "--listen", "127.0.0.1:0"]
            server = self.start(arguments, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while server.poll() is None and time.monotonic() < deadline:
            text = log.read_text(encoding="utf-8")
            if listening := re.search(r"Listening on http://(127\.0\.0\.1:\d+)\n", text):
                self.address = listening[1]
                if matches(command.shown, self.read(log)):
                    break
                deadline = min(deadline, time.monotonic() + 5)
            time.sleep(0.05)
        self.status = server.poll() or 0
        return self.read(log)

    def run(self, command: Command) -> str:
        if command.text.startswith("judge serve "):
            return self.serve(command)
        if SHOWN_ADDRESS in command.text and not self.address:
            raise Failure(command.line, "this page has started no server")
        script, output = self.home / "command", self.home / "output"
        script.write_text(command.text.replace(SHOWN_ADDRESS, self.address or ""), encoding="utf-8")
        assert self.shell.stdin and self.shell.stdout
        self.shell.stdin.write(f'(exit {self.status}); . "{script}" </dev/null >"{output}" 2>&1; echo $?\n')
        self.shell.stdin.flush()
        has_ended = select.select([self.shell.stdout], [], [], PATIENCE_SECONDS)[0]
        status = self.shell.stdout.readline() if has_ended else ""
        if not status:
            raise Failure(command.line, f"$ {command.text}\nhangs, or ends the shell:\n{self.read(output)}")
        self.status = int(status)
        return self.read(output)


def check(command: Command, printed: str, status: int, shows_status: bool) -> None:
    if not matches(command.shown, printed):
        shown = "".join(line + "\n" for line in command.shown)
        raise Failure(command.line, f"$ {command.text}\n--- the page shows\n{shown}--- it printed\n{printed}")
    gives_verdict = command.text.startswith(("judge run ", "judge stress "))
    if status != 0 and not shows_status and not (status == 1 and gives_verdict):
        raise Failure(command.line, f"$ {command.text}\nexits with {status}")


def run_examples(page: Path, judge: Path, cache: Path) -> int:
    """Gives the number of commands. It stops at the first failure, since the later examples build on it."""
    blocks = parse(page)[1]
    if ROOT / "docs" not in page.parents or all(block.language != "console" for block in blocks):
        return 0
    count = 0
    with Terminal(judge, cache) as terminal:
        for block in blocks:
            if re.fullmatch(r"<!-- not run: .+ -->", block.introduction):
                continue
            if block.language == "console":
                commands = commands_of(block)
                for command, following in zip(commands, [*commands[1:], None]):
                    printed = terminal.run(command)
                    check(command, printed, terminal.status, bool(following and following.text == "echo $?"))
                count += len(commands)
            elif name := re.search(r"`([^`\s]+\.\w+)`:$", block.introduction):
                terminal.write(block, name[1])
            else:
                raise Failure(block.line, "this block is neither a named file nor a console block")
    return count


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    judge = Path(sys.argv[1]).resolve()
    every_page = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
    pages = [Path(name).resolve() for name in sys.argv[2:]] or every_page
    commands = failures = 0
    with tempfile.TemporaryDirectory(prefix="judge-docs-cache-") as cache:
        for page in pages:
            name, started = os.path.relpath(page, ROOT), time.monotonic()
            found: list[Failure] = []
            try:
                found += broken_links(page)
                if count := run_examples(page, judge, Path(cache)):
                    print(f"{name}: {count} passed in {time.monotonic() - started:.1f} s", flush=True)
                commands += count
            except Failure as failure:
                found.append(failure)
            for fault in found:
                print(f"FAILED {name}:{fault}", flush=True)
            failures += len(found)
    print(f"{len(pages)} pages, {commands} commands passed, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
