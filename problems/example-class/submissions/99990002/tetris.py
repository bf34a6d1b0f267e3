import sys

numbers = list(map(int, sys.stdin.read().split()))
columns, rows = numbers[:2]
board = [numbers[2 + r * columns : 2 + (r + 1) * columns] for r in range(rows)]
best = (0, 0)
for c in range(columns):
    depth = 0
    while depth < rows and board[depth][c] == 0:
        depth += 1
    if depth < 5:
        continue
    count = sum(board[r][c] == 0 and board[r].count(0) == 1 for r in range(max(0, depth - 4), depth))
    if count > best[1]:
        best = (c + 1, count)
print(*best)
