"""A table over how far each of the three rows sticks out past the last full column."""

MODULUS = 1_000_000_007

# For each profile, the ways to fill the next column: (columns that become full, the profile after, ways).
# Three flat bars make one step of three columns.
STEPS = {
    "000": [
        (1, "000", 1),
        (2, "000", 2),
        (3, "000", 1),
        (1, "012", 1),
        (1, "210", 1),
        (1, "102", 1),
        (1, "201", 1),
    ],
    "012": [(2, "000", 1), (1, "201", 1)],
    "210": [(2, "000", 1), (1, "102", 1)],
    "102": [(2, "000", 1), (1, "021", 1)],
    "201": [(2, "000", 1), (1, "120", 1)],
    "021": [(1, "210", 1)],
    "120": [(1, "012", 1)],
}


def solution(n: int) -> int:
    table = [dict.fromkeys(STEPS, 0) for _ in range(4)]
    table[0]["000"] = 1
    for _ in range(n):
        for profile, count in table[0].items():
            count %= MODULUS
            for columns, after, ways in STEPS[profile]:
                table[columns][after] += count * ways
        table = [*table[1:], dict.fromkeys(STEPS, 0)]
    return table[0]["000"] % MODULUS
