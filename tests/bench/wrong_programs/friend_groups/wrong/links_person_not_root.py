# Links the second person, not that person's root.
# fails on: "3 2\n1 2\n3 2\n"
def find(x):
    while parent[x] != x:
        x = parent[x]
    return x


n, m = map(int, input().split())
parent = list(range(n + 1))
for _ in range(m):
    u, v = map(int, input().split())
    parent[v] = find(u)
roots = [find(x) for x in range(1, n + 1)]
print(len(set(roots)), max(roots.count(r) for r in roots))
