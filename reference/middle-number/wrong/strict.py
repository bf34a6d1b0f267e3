# Wrong: with two equal numbers, neither is strictly between the others.
a, b, c = map(int, input("Enter 3 numbers: ").split())
if b < a < c or c < a < b:
    print("The middle number is", a)
elif a < b < c or c < b < a:
    print("The middle number is", b)
else:
    print("The middle number is", c)
