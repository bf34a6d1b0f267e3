rows, columns = map(int, input().split())
sheet = [input().strip() for _ in range(rows)]
print(max(sum(map(int, sheet)), sum(int("".join(column)) for column in zip(*sheet))))
