# Slices from j - 1, which gives an empty slice in the first column.
# fails on: "1 3\n.*.\n"
n, m = map(int, input().split())
grid = [input() for _ in range(n)]
for i in range(n):
    row = ""
    for j in range(m):
        count = 0
        for r in range(i - 1, i + 2):
            if 0 <= r < n:
                count += grid[r][j - 1 : j + 2].count("*")
        row += "*" if grid[i][j] == "*" else str(count)
    print(row)
