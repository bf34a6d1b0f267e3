# Checks only the upper bounds, so index -1 reads the far edge.
# fails on: "1 3\n..*\n"
n, m = map(int, input().split())
grid = [input() for _ in range(n)]
for i in range(n):
    row = ""
    for j in range(m):
        count = 0
        for r in range(i - 1, i + 2):
            for c in range(j - 1, j + 2):
                if r < n and c < m and grid[r][c] == "*":
                    count += 1
        row += "*" if grid[i][j] == "*" else str(count)
    print(row)
