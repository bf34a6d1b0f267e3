# Counts down to 2, so it prints nothing for coprime numbers.
# fails on: "4 9\n"
a, b = map(int, input().split())
for g in range(min(a, b), 1, -1):
    if a % g == 0 and b % g == 0:
        print(g, a * b // g)
        break
