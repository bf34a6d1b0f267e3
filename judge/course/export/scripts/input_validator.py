#!/usr/bin/env python3
"""Holds standard input to the description and programs in validator.json. Exits with 42 if it is valid."""

import json
import math
import operator
import re
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any, Union

Number = Union[int, Fraction]  # noqa: UP007
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": lambda a, b: a % b if b else a,
    "^": lambda a, b: a ** max(0, math.floor(b)),
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
}
NUMBER = re.compile(r"(?!-0(\.0*)?$)-?(0|[1-9][0-9]*)(?:\.([0-9]+))?")


def require(holds: object, rule: str) -> None:
    if not holds:
        raise ValueError(rule)


class Reader:
    def __init__(self, text: str) -> None:
        require(text == "" or text.endswith("\n"), "the last line has no end")
        self.lines = text.split("\n")[:-1]
        self.at = 0
        self.slots: dict[int, Number] = {}

    def evaluate(self, term: Any) -> Any:
        if term["op"] == "name":
            return self.slots[term["value"]]
        if term["op"] == "constant":
            return Fraction(term["value"], 10 ** term["decimals"]) if term["decimals"] else term["value"]
        a, b = map(self.evaluate, term["of"])
        if term["op"] == "/":
            return 0 if b == 0 else Fraction(a) / b if term["decimals"] else a // b
        return OPERATORS[term["op"]](a, b)

    def within(self, number: Number, bounds: Any) -> None:
        require(self.evaluate(bounds[0]) <= number <= self.evaluate(bounds[1]), f"{number} is out of range")

    def next_line(self) -> str:
        require(self.at < len(self.lines), "the input ends too soon")
        self.at += 1
        return self.lines[self.at - 1]

    @staticmethod
    def measure(word: str, domain: Any) -> Number:
        """The number, the place among the literals, or the length."""
        if domain["literals"]:
            return int(domain["literals"].index(word))
        if domain["kind"] != "number":
            require(set(word) <= set(domain["characters"]), "a character is not allowed")
            return len(word)
        match = NUMBER.fullmatch(word)
        require(match and len(match[3] or "") <= domain["decimals"], f"{word[:30]!r} is not a plain number")
        return Fraction(word) if "." in word else int(word)

    def values(self, words: list[str], domain: Any) -> list[Number]:
        numbers = [self.measure(word, domain) for word in words]
        for extreme in (min(numbers), max(numbers)) if numbers else ():
            self.within(extreme, domain["range"])
        return numbers

    def row(self, item: Any) -> list[str]:
        line = self.next_line()
        words = list(line) if item.get("packed") else line.split(" ") if line else []
        if item.get("with_length"):
            require(words[:1] == [str(len(words) - 1)], "the line should start with its number of values")
            del words[0]
        self.within(len(words), item["length"])
        return words

    def read_line(self, item: Any) -> None:
        fields = item["fields"]
        words = self.next_line().split(" ", len(fields) - 1 if fields[-1]["of"]["kind"] == "text" else -1)
        require(len(words) == len(fields), f"the line should have {len(fields)} values")
        for index, field in enumerate(fields):
            self.slots[field["slot"]] = self.values([words[index]], field["of"])[0]
        for condition in item.get("conditions", ()):
            self.read_require({"condition": condition})

    def read_list(self, item: Any) -> None:
        words = self.row(item)
        numbers = self.values(words, item["of"])
        keys: list[Any] = list(numbers) if item["of"]["kind"] == "number" else list(words)
        require(not item["distinct"] or len(set(keys)) == len(keys), "the values should be distinct")
        require(not item["order"] or keys == sorted(keys, reverse=item["order"] < 0), "they should be sorted")
        self.slots[item["slot"]] = len(words)

    def read_grid(self, item: Any) -> None:
        rows = [self.row(item) for _ in range(self.evaluate(item["rows"][0]))]
        require(len({len(row) for row in rows}) <= 1, "the rows should be of one length")
        self.values([word for row in rows for word in row], item["of"])
        self.slots[item["slot"]] = len(rows)

    def read_any_shape(self, shapes: list[Any]) -> None:
        start = self.at
        for shape in shapes[:-1]:
            try:
                return self.read_line(shape)
            except ValueError:
                self.at = start
        return self.read_line(shapes[-1])

    def read_lines(self, item: Any) -> None:
        start = self.at
        end = start + self.evaluate(item["count"][0]) if item["counted"] else len(self.lines)
        if item["sentinel"] is not None:
            end = self.lines.index(item["sentinel"], start)
        self.within(end - start, item["count"])
        is_distinct = len(set(self.lines[start:end])) == end - start
        require(is_distinct or not item["distinct"], "the lines should be distinct")
        while self.at < end:
            self.read_any_shape(item["shapes"])
        self.at += item["sentinel"] is not None

    def read_edges(self, item: Any) -> None:
        nodes = self.evaluate(item["nodes"])
        edges = []
        for _ in range(self.evaluate(item["edges"])):
            words = self.next_line().split(" ")
            require(len(words) == (3 if item["weight"] else 2), "the edge has the wrong number of values")
            whole = {"literals": [], "kind": "number", "decimals": 0}
            a, b = (int(self.measure(word, whole)) - item["first"] for word in words[:2])
            require(0 <= a < nodes and 0 <= b < nodes, "there is no such node")
            self.values(words[2:], item["weight"])
            edges.append((a, b) if item["directed"] else (min(a, b), max(a, b)))
        is_simple = len(set(edges)) == len(edges) and all(a != b for a, b in edges)
        require(is_simple or not item["simple"], "the graph should be simple")
        joins = count_joins(edges)
        require(joins >= nodes - 1 or not item["connected"], "the graph should be connected")
        is_acyclic = has_no_directed_cycle(edges) if item["directed"] else joins == len(edges)
        require(is_acyclic or not item["acyclic"], "the graph should have no cycle")

    def read_require(self, item: Any) -> None:
        require(self.evaluate(item["condition"]), "a condition does not hold")

    def read_repeat(self, item: Any) -> None:
        totals: list[Number] = [0] * len(item["sums"])
        for _ in range(self.evaluate(item["count"])):
            self.read(item["items"])
            for index, bound in enumerate(item["sums"]):
                totals[index] += self.slots[bound["slot"]]
                require(totals[index] <= self.evaluate(bound["most"]), "a sum is too large")

    def read(self, items: list[Any]) -> None:
        for item in items:
            getattr(self, "read_" + item["item"])(item)


def count_joins(edges: list[tuple[int, int]]) -> int:
    """The edges that join two pieces."""
    leader: dict[int, int] = {}

    def find(node: int) -> int:
        while leader.setdefault(node, node) != node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    joins = 0
    for a, b in edges:
        joins += find(a) != find(b)
        leader[find(a)] = find(b)
    return joins


def has_no_directed_cycle(edges: list[tuple[int, int]]) -> bool:
    targets: dict[int, list[int]] = {}
    incoming: dict[int, int] = {}
    for a, b in edges:
        targets.setdefault(a, []).append(b)
        incoming[b] = incoming.get(b, 0) + 1
    freed = [node for node in targets if node not in incoming]
    for node in freed:
        for target in targets.get(node, ()):
            incoming[target] -= 1
            if incoming[target] == 0:
                freed.append(target)
    return not any(incoming.values())


def main() -> None:
    here = Path(__file__).resolve().parent
    settings = json.loads((here / "validator.json").read_text(encoding="utf-8"))
    data = sys.stdin.buffer.read()
    reader = Reader("")
    try:
        text = data.decode()
        if settings["description"] is None:
            require(not re.search(r"[\x00-\x08\x0b-\x1f]", text), "there is a control character")
        else:
            reader = Reader(text)
            reader.read(settings["description"])
            require(reader.at == len(reader.lines), "the input should end here")
        for command in settings["commands"]:
            ran = subprocess.run(
                [word.replace("{here}", str(here)) for word in command], input=data, check=False
            )
            require(ran.returncode in (0, 42), "a validator rejects it")
    except ValueError as error:
        print(f"line {reader.at}: {error}", file=sys.stderr)
        sys.exit(43)
    sys.exit(42)


main()
