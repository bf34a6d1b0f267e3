# Starts low at 1, mixing positions with indexes.
# fails on: "3\n1 2 3\n1\n1\n"
n = int(input())
a = list(map(int, input().split()))
q = int(input())
for x in map(int, input().split()):
    low = 1
    high = n
    while low < high:
        mid = (low + high) // 2
        if a[mid] < x:
            low = mid + 1
        else:
            high = mid
    print(low + 1 if low < n and a[low] == x else -1)
