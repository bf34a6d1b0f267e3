# Has no 0 before the prefix sums, so l = 1 subtracts prefix[-1].
# fails on: "3 1\n1 2 3\n1 2\n"
n, q = map(int, input().split())
a = list(map(int, input().split()))
prefix = [a[0]]
for i in range(1, n):
    prefix.append(prefix[i - 1] + a[i])
for _ in range(q):
    left, right = map(int, input().split())
    print(prefix[right - 1] - prefix[left - 2])
