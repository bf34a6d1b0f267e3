# Uses the amount itself for infinity, though that many coins may be the answer.
# fails on: "2 3\n1 5\n"
n, amount = map(int, input().split())
coins = list(map(int, input().split()))
best = [0] + [amount] * amount
for s in range(1, amount + 1):
    for coin in coins:
        if coin <= s:
            best[s] = min(best[s], best[s - coin] + 1)
print(best[amount] if best[amount] < amount or amount == 0 else -1)
