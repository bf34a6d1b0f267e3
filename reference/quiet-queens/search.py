"""Fills the rows in turn, and goes back when a row has no safe square."""


def extend(size: int, placed: list[int]) -> list[int]:
    if len(placed) == size:
        return placed
    for column in range(1, size + 1):
        is_safe = all(abs(column - other) not in (0, len(placed) - row) for row, other in enumerate(placed))
        if is_safe and (whole := extend(size, [*placed, column])):
            return whole
    return []


print(*extend(int(input()), []))
