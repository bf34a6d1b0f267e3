"""Lowers the bar one row at a time on a copy of the board, then counts the full rows."""


def rows_completed(board: list[list[int]], column: int) -> int:
    bar = [-4, -3, -2, -1]
    while bar[-1] + 1 < len(board) and board[bar[-1] + 1][column] == 0:
        bar = [row + 1 for row in bar]
    if bar[0] < 0:
        return 0
    after = [row[:] for row in board]
    for row in bar:
        after[row][column] = 1
    return sum(all(row) for row in after)


def main() -> None:
    columns, rows = map(int, input().split())
    board = [list(map(int, input().split())) for _ in range(rows)]
    count, column = max((rows_completed(board, column), column + 1) for column in range(columns))
    print(column if count else 0, count)


main()
