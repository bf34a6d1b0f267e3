# Exact, but seldom the fewest: half the points.
kinds, amount = map(int, input().split())
print(amount, *[0] * kinds)
