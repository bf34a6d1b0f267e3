from collections.abc import Callable


def first_bad(n: int, is_bad: Callable[[int], bool]) -> int:
    good = 0
    while n - good > 1:
        middle = (good + n) // 2
        good, n = (good, middle) if is_bad(middle) else (middle, n)
    return n
