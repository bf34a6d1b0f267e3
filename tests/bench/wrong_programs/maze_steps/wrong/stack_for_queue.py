# Takes cells from the end of the list, which makes the search depth first.
# fails on: "5 3\n...\n.#.\n...\n.##\n...\n"
n, m = map(int, input().split())
grid = [input() for _ in range(n)]
steps = {}
queue = []
if grid[0][0] == ".":
    steps[0, 0] = 0
    queue.append((0, 0))
while queue:
    r, c = queue.pop()
    for y, x in ((r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)):
        if 0 <= y < n and 0 <= x < m and grid[y][x] == "." and (y, x) not in steps:
            steps[y, x] = steps[r, c] + 1
            queue.append((y, x))
print(steps.get((n - 1, m - 1), -1))
