# Wrong: takes the better of "all rows" and "all columns". On 001 / 000 / 100 it says 101, but 110 is possible.
rows, columns = map(int, input().split())
sheet = [input().strip() for _ in range(rows)]
print(max(sum(map(int, sheet)), sum(int("".join(column)) for column in zip(*sheet))))
