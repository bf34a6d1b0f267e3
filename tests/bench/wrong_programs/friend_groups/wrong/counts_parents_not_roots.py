# Counts by parent at the end, without finding the roots.
# fails on: "3 2\n2 3\n1 2\n"
def find(x):
    while parent[x] != x:
        x = parent[x]
    return x


n, m = map(int, input().split())
parent = list(range(n + 1))
for _ in range(m):
    u, v = map(int, input().split())
    parent[find(v)] = find(u)
roots = parent[1:]
print(len(set(roots)), max(roots.count(r) for r in roots))
