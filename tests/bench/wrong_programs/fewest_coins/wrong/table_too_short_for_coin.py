# Sets best[coin] = 1 first, even for a coin above the amount.
# fails on: "2 3\n1 5\n"
n, amount = map(int, input().split())
coins = list(map(int, input().split()))
best = [0] + [amount + 1] * amount
for coin in coins:
    best[coin] = 1
for s in range(1, amount + 1):
    for coin in coins:
        if coin <= s:
            best[s] = min(best[s], best[s - coin] + 1)
print(best[amount] if best[amount] <= amount else -1)
