# Takes a != b != c to mean that all three differ.
# fails on: "5 3 5\n"
a, b, c = map(int, input().split())
if a + b <= c or a + c <= b or b + c <= a:
    print("invalid")
elif a == b == c:
    print("equilateral")
elif a != b != c:
    print("scalene")
else:
    print("isosceles")
