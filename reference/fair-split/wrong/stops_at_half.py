# Wrong: tries only the last cut at which the left side is no heavier than the right.
for _ in range(int(input())):
    input()
    weights = list(map(int, input().split()))
    total, left = sum(weights), weights[0]
    for weight in weights[1:-1]:
        if 2 * (left + weight) > total:
            break
        left += weight
    print(abs(total - 2 * left))
