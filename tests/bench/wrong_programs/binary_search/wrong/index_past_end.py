# Reads a[low] even when the value is greater than all in the list.
# fails on: "2\n1 2\n1\n5\n"
n = int(input())
a = list(map(int, input().split()))
q = int(input())
for x in map(int, input().split()):
    low = 0
    high = n
    while low < high:
        mid = (low + high) // 2
        if a[mid] < x:
            low = mid + 1
        else:
            high = mid
    print(low + 1 if a[low] == x else -1)
