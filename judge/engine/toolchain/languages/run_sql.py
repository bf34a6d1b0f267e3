"""Runs SQL on a database in memory: run_sql.py check|run FILE [--reference].

The database is made from `../test/database`, `../test/schema.sql` and standard input, in that order. The
output is JSON: the last query's `columns` and `rows`, and the `tables` that were created, changed or dropped.
"""

from __future__ import annotations

import json
import os
import re
import sqlite3
import sys
from collections import Counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

TOKEN = re.compile(r"""--.*|/\*[\s\S]*?(?:\*/|\Z)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|\w+|\S""")
SYNTAX_ERROR = re.compile("syntax error|incomplete input|unrecognized token")
UNCOMPARED = re.compile(
    r"(?i)\b(?:CREATE|ALTER)\b[^;]*?"
    r"\b(?:INDEX|TRIGGER|PRIMARY KEY|(?<!IS )NOT NULL|UNIQUE|CHECK|REFERENCES|DEFAULT)\b"
)
SET_UP_FAILED = 3


def tokens_of(text: str) -> Iterator[re.Match[str]]:
    return (token for token in TOKEN.finditer(text) if not token[0].startswith(("--", "/*")))


def statements_in(text: str) -> Iterator[tuple[int, str]]:
    """With the line that each starts on. A line for the sqlite3 shell, such as `.mode`, is passed over."""
    start = None
    line = 1
    counted = skipped = 0
    for token in tokens_of(text):
        if token.start() < skipped:
            continue
        if start is None and token[0] == ".":
            skipped = (text.find("\n", token.start()) + 1) or len(text)
        elif start is None and token[0] != ";":
            start = token.start()
            line, counted = line + text.count("\n", counted, start), start
        elif start is not None and token[0] == ";" and sqlite3.complete_statement(text[start : token.end()]):
            yield line, text[start : token.start()]
            start = None
    if start is not None:
        yield line, text[start:]


def read(path: str | int) -> str:
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


def check(text: str) -> None:
    """Only an error of syntax can be told without the tables."""
    database = sqlite3.connect(":memory:")
    for line, statement in statements_in(text):
        try:
            database.execute(statement if re.match("(?i)explain", statement) else "EXPLAIN " + statement)
        except (sqlite3.Error, sqlite3.Warning, ValueError) as error:
            if SYNTAX_ERROR.search(str(error)):
                sys.exit(f"the statement on line {line}: {error}")


def set_up() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.text_factory = lambda data: data.decode("utf-8", "replace")
    place = "the database"
    try:
        if os.path.exists("../test/database"):
            sqlite3.connect("file:../test/database?immutable=1", uri=True).backup(database)
        database.execute("PRAGMA temp_store = MEMORY")
        for part, text in (("the schema", read("../test/schema.sql")), ("the test's data", read(0))):
            for line, statement in statements_in(text):
                place = f"{part}, line {line}"
                database.execute(statement)
    except (sqlite3.Error, ValueError) as error:
        print(f"{place}: {error}", file=sys.stderr)
        sys.exit(SET_UP_FAILED)
    # Nothing but the tables may hold state.
    denied = sqlite3.SQLITE_ATTACH
    database.set_authorizer(lambda action, *_: sqlite3.SQLITE_DENY if action == denied else sqlite3.SQLITE_OK)
    return database


def result_of(cursor: sqlite3.Cursor) -> dict[str, Any]:
    return {"columns": [column[0] for column in cursor.description], "rows": cursor.fetchall()}


def tables_of(database: sqlite3.Connection) -> dict[str, Any]:
    """Views too, but for one that a dropped table has broken."""
    tables = {}
    listing = (
        "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
    )
    for name, kind in database.execute(listing).fetchall():
        quoted = name.replace('"', '""')
        try:
            tables[name.lower()] = result_of(database.execute(f'SELECT * FROM main."{quoted}"'))
        except sqlite3.OperationalError:
            if kind != "view":
                raise
    return tables


def ordered_runs(database: sqlite3.Connection, query: str, result: dict[str, Any]) -> None:
    """If the query has an ORDER BY, adds where each run of rows ends that it does not tell apart."""
    depth = 0
    words = []
    for token in tokens_of(query):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            words.append(token)
    names = [word[0].upper() for word in words]
    if "ORDER" not in names or names[0] not in ("SELECT", "WITH", "VALUES") or "RETURNING" in names:
        return
    end = words[names.index("LIMIT")].start() if "LIMIT" in names else words[-1].end()
    count = len(result["columns"])
    first, last = (
        database.execute(
            query[:end] + "".join(f"\n, {n + 1} COLLATE BINARY {way} " for n in range(count)) + query[end:]
        ).fetchall()
        for way in ("ASC", "DESC")
    )
    # With ties broken both ways, the rows so far are the same only between two runs.
    apart: Counter[Any] = Counter()
    result["ends"] = []
    for number, pair in enumerate(zip(first, last), 1):
        for row, step in zip(pair, (1, -1)):
            apart[row] += step
            if apart[row] == 0:
                del apart[row]
        if not apart:
            result["ends"].append(number)
    if apart:
        result.update(cuts_ties=True, ends=[*result["ends"], len(first)])


def run(text: str, is_reference: bool) -> None:
    database = set_up()
    before = tables_of(database)
    definitions = "SELECT lower(name), sql FROM sqlite_master WHERE type = 'view'"
    views = set(database.execute(definitions))
    result: dict[str, Any] = {}
    for line, statement in statements_in(text):
        try:
            cursor = database.execute(statement)
            if cursor.description and not re.match("(?i)pragma", statement):
                result = result_of(cursor)
                if is_reference:
                    ordered_runs(database, statement, result)
        except (sqlite3.Error, sqlite3.Warning, ValueError) as error:
            sys.exit(f"Error in the statement on line {line}: {error}")
    after = tables_of(database)
    # The rows of these follow from the tables.
    kept_views = {name for name, _ in views.intersection(database.execute(definitions))}

    def is_changed(name: str) -> bool:
        old, new = before.get(name), after.get(name)
        if not old or not new or name in kept_views:
            return not old or not new
        return bool(old["columns"] != new["columns"] or Counter(old["rows"]) != Counter(new["rows"]))

    result["tables"] = {name: after.get(name) for name in sorted({*before, *after}) if is_changed(name)}
    if is_reference and UNCOMPARED.search(
        " ".join(token[0] for token in tokens_of(text) if token[0][0] != "'")
    ):
        result["has_constraints"] = True
    result["created"] = sorted(after.keys() - before.keys())
    text = json.dumps(result, ensure_ascii=False, default=lambda blob: {"blob": blob.hex()})
    # JSON has no word for it.
    print(re.sub(r'("(?:\\.|[^"\\])*")|Infinity', lambda match: match[1] or "1e308", text))


if sys.argv[1] == "check":
    check(read(sys.argv[2]))
else:
    run(read(sys.argv[2]), "--reference" in sys.argv[3:])
