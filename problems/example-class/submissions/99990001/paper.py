"""Lays every possible strip from the first cell that is not yet covered."""

from functools import cache


def main() -> None:
    rows, columns = map(int, input().split())
    sheet = [input().strip() for _ in range(rows)]

    @cache
    def best(uncovered: frozenset[tuple[int, int]]) -> int:
        if not uncovered:
            return 0
        sums = []
        for down, right in ((0, 1), (1, 0)):
            row, column = min(uncovered)
            left, number = uncovered, 0
            while (row, column) in left:
                left -= {(row, column)}
                number = number * 10 + int(sheet[row][column])
                sums.append(number + best(left))
                row, column = row + down, column + right
        return max(sums)

    print(best(frozenset((row, column) for row in range(rows) for column in range(columns))))


main()
