"""A notebook's cells: `cells.py clean FILE` makes them valid source, and `cells.py run FILE` runs them."""

from __future__ import annotations
import __future__

import builtins
import os
import re
import sys
import textwrap
import types
import warnings

HEADING = "# The code cells of a notebook\n"
START = re.compile(r"^(?=# In\[\d+\]:$)", re.MULTILINE)
MAGIC = re.compile(r"(\s*)(?:([\w., ]+?=\s*)?[%!](?!=)|\?|[\w.]+\?\??\s*$)")
# IPython takes these for magics in a cell of one line, with no sign before them.
AUTOMAGIC = re.compile(r"(?:pip|conda|ls|cd|pwd|cat|mkdir|matplotlib|run|who|whos)(?:\s+[^\s=,(]|\s*$)")
TIMED = re.compile(r"(\s*(?:[\w., ]+?=\s*)?)%time\s+(.*)")
RUNS_ITS_BODY = re.compile(r"\s*%%(?:time|capture|prun)\b")


def error_in(lines: list[str]) -> SyntaxError | None:
    try:
        compile("\n".join(lines), "cell", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def cleaned(lines: list[str]) -> SyntaxError | None:
    """Only a line at which Python stops is taken for a magic: `% 2` may go on an expression."""
    first = next((at for at, line in enumerate(lines) if line.strip() and line[0] != "#"), 0)
    if lines[first].lstrip().startswith("%%"):
        end = first + 1 if RUNS_ITS_BODY.match(lines[first]) else len(lines)
        lines[first:end] = [f"#: {line}".rstrip() for line in lines[first:end]]
    elif AUTOMAGIC.match(lines[first]) and sum(bool(line.strip()) for line in lines) == 1:
        lines[first] = "#: " + lines[first]
    elif lines[first][:1].isspace():
        lines[first:] = textwrap.dedent("\n".join(lines[first:])).split("\n")  # as IPython does
    while error := error_in(lines):
        # The tokenizer may stop further on, as at the quote in `!echo it's`.
        stop = min(error.lineno or 1, len(lines))
        at = next((at for at in reversed(range(stop)) if MAGIC.match(lines[at])), None)
        magic = MAGIC.match(lines[at]) if at is not None else None
        if at is None or not magic:
            return error
        timed = TIMED.match(lines[at])
        statement = f"{magic[2]}None  " if magic[2] else "pass  " if magic[1] else ""
        text = lines[at].strip()
        lines[at] = timed[1] + timed[2] if timed else f"{magic[1]}{statement}#: {text}"
        while text.endswith("\\") and not timed and at + 1 < len(lines):
            at += 1
            text, lines[at] = lines[at], "#: " + lines[at]
    return None


def clean(cells: list[str]) -> None:
    """Prints the number, the line and the error of each cell that is left out."""
    warnings.simplefilter("ignore")
    kept = [HEADING + cells[0].partition("\n")[2]]
    for cell in cells[1:]:
        start, *lines = cell.split("\n")
        if error := cleaned(lines):
            print(start[5:-2], error.lineno or 1, error.msg)
            lines = [f"# {line}" if line else "" for line in cell.split("\n")[1:]]
        # Each cell is compiled by itself in a notebook, so this may stand in any.
        kept.append(re.sub(r"(?m)^(?=from __future__ )", "# ", "\n".join([start, *lines])))
    wants_annotations = any(re.search(r"(?m)^# from __future__ .*annotations", cell) for cell in kept)
    if wants_annotations:
        kept[0] = HEADING + "from __future__ import annotations" + kept[0][len(HEADING) :]
    with open("cleaned", "w", encoding="utf-8") as file:
        file.write("".join(kept))


def run(path: str, cells: list[str]) -> None:
    module = types.ModuleType("__main__")
    module.__file__ = path
    sys.modules["__main__"], sys.argv, sys.path[0] = module, sys.argv[2:], os.path.dirname(path)
    vars(builtins)["display"] = print
    flags = __future__.annotations.compiler_flag if "__future__" in cells[0] else 0
    above = cells[0].count("\n")
    for cell in cells[1:]:
        try:
            exec(compile("\n" * above + cell, path, "exec", flags, dont_inherit=True), vars(module))
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            # As in Jupyter, an exit ends only its cell, unless it is clean or is what is tested.
            if isinstance(error, SystemExit) and (not error.code or "JUDGE_CHECKS_EXIT" in os.environ):
                raise
            frames = error.__traceback__ and error.__traceback__.tb_next
            sys.__excepthook__(type(error), error.with_traceback(frames), frames)
            print(f"Code cell {cell[5 : cell.index(']')]} failed, and the next one was run.", file=sys.stderr)
        above += cell.count("\n")


with open(sys.argv[2], encoding="utf-8") as source:
    CELLS = START.split(source.read())
if sys.argv[1] == "clean":
    clean(CELLS)
else:
    run(sys.argv[2], CELLS)
