# Copies the rest with if where while is needed.
# fails on: "1 3\n1\n2 3 4\n"
n, m = map(int, input().split())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
merged = []
i = j = 0
while i < n and j < m:
    if a[i] <= b[j]:
        merged.append(a[i])
        i += 1
    else:
        merged.append(b[j])
        j += 1
if i < n:
    merged.append(a[i])
if j < m:
    merged.append(b[j])
print(*merged)
