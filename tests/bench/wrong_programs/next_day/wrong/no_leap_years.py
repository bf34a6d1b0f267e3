# Always gives February 28 days.
# fails on: "2024 2 28\n"
y, m, d = map(int, input().split())
if m == 2:
    last = 28
elif m in (4, 6, 9, 11):
    last = 30
else:
    last = 31
d += 1
if d > last:
    d = 1
    m += 1
if m > 12:
    m = 1
    y += 1
print(y, m, d)
