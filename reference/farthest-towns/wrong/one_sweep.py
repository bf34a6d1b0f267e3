# Wrong: assumes that the longest route starts at town 1.
n = int(input())
roads = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b, length = map(int, input().split())
    roads[a].append((b, length))
    roads[b].append((a, length))
visits = [(0, 1, 0)]
for distance, town, came_from in visits:
    visits += [(distance + length, other, town) for other, length in roads[town] if other != came_from]
print(max(visits)[0])
