# Looks for divisors only up to half of the larger number.
# fails on: "6 6\n"
a, b = map(int, input().split())
g = 1
for i in range(2, max(a, b) // 2 + 1):
    if a % i == 0 and b % i == 0:
        g = i
print(g, a * b // g)
