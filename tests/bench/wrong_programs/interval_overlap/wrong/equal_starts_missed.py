# Has cases for a < c and for c < a, but none for a == c.
# fails on: "1 5\n1 3\n"
a, b = map(int, input().split())
c, d = map(int, input().split())
if a < c and c <= b:
    print(c, min(b, d))
elif c < a and a <= d:
    print(a, min(b, d))
else:
    print("empty")
