# Tests the result with any(), which takes a lone 0 for no points at all.
# fails on: "-2 0\n0 4\n"
a, b = map(int, input().split())
c, d = map(int, input().split())
common = [x for x in range(a, b + 1) if c <= x <= d]
if any(common):
    print(common[0], common[-1])
else:
    print("empty")
