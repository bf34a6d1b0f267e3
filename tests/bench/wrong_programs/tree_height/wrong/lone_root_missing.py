# Makes the lists of neighbours from the edges alone, so a lone root has none.
# fails on: "1\n"
n = int(input())
neighbours = {}
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours.setdefault(u, []).append(v)
    neighbours.setdefault(v, []).append(u)
depth = {1: 0}
queue = [1]
while queue:
    u = queue.pop(0)
    for v in neighbours[u]:
        if v not in depth:
            depth[v] = depth[u] + 1
            queue.append(v)
print(max(depth.values()))
