# Looks up the goal with its row and column swapped.
# fails on: "1 2\n..\n"
n, m = map(int, input().split())
grid = [input() for _ in range(n)]
steps = {}
queue = []
if grid[0][0] == ".":
    steps[0, 0] = 0
    queue.append((0, 0))
while queue:
    r, c = queue.pop(0)
    for y, x in ((r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)):
        if 0 <= y < n and 0 <= x < m and grid[y][x] == "." and (y, x) not in steps:
            steps[y, x] = steps[r, c] + 1
            queue.append((y, x))
print(steps.get((m - 1, n - 1), -1))
