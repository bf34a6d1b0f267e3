# Writes the bands as 80 to 89 and so on, so a mean between two bands gets F.
# fails on: "79 79 80\n"
a, b, c = map(int, input().split())
mean = (a + b + c) / 3
if min(a, b, c) < 40:
    print("F")
elif mean >= 90:
    print("A")
elif 80 <= mean <= 89:
    print("B")
elif 70 <= mean <= 79:
    print("C")
elif 60 <= mean <= 69:
    print("D")
else:
    print("F")
