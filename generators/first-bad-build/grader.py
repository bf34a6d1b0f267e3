import importlib
import sys

builds, bad = map(int, input().split())
asked: list[int] = []


def is_bad(build: int) -> bool:
    asked.append(build)
    if len(asked) > 31:
        print("more than 31 questions")
        sys.exit(0)
    return build >= bad


print(importlib.import_module("solution").first_bad(builds, is_bad))
