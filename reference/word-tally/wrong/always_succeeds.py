from __future__ import annotations

import sys
from collections import Counter


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print("usage: tally INPUT OUTPUT", file=sys.stderr)
        return 2
    try:
        with open(arguments[0]) as source:
            counts = Counter(source.read().lower().split())
    except OSError:
        print(f"cannot open {arguments[0]}", file=sys.stderr)
        return 1
    with open(arguments[1], "w") as table:
        table.writelines(f"{word},{count}\n" for word, count in sorted(counts.items()))
    print(len(counts))
    return 0


main(sys.argv[1:])
