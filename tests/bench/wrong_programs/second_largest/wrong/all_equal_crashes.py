# Checks for too few values before it removes the repeats.
# fails on: "2\n4 4\n"
n = int(input())
a = list(map(int, input().split()))
if n < 2:
    print("none")
else:
    print(sorted(set(a))[-2])
