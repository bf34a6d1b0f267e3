# Wrong: never uses the coin worth 1.
kinds, amount = map(int, input().split())
counts = [0]
for value in map(int, input().split()):
    counts.append(amount // value)
    amount %= value
print(*counts)
