# Gives 31 days to the odd months and 30 to the even ones.
# fails on: "2023 8 30\n"
y, m, d = map(int, input().split())
leap = y % 4 == 0 and y % 100 != 0 or y % 400 == 0
if m == 2:
    last = 29 if leap else 28
elif m % 2 == 0:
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
