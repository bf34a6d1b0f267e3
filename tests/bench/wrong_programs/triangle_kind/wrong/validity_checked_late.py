# Looks for equal sides before checking that there is a triangle.
# fails on: "2 2 7\n"
a, b, c = map(int, input().split())
if a == b == c:
    print("equilateral")
elif a == b or b == c or a == c:
    print("isosceles")
elif a + b <= c or a + c <= b or b + c <= a:
    print("invalid")
else:
    print("scalene")
