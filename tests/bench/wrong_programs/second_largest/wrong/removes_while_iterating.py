# Removes the copies of the maximum from the list that it is looping over.
# fails on: "3\n7 7 1\n"
n = int(input())
a = list(map(int, input().split()))
largest = max(a)
for x in a:
    if x == largest:
        a.remove(x)
print(max(a) if a else "none")
