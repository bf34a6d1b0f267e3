# Rounds the mean before grading it.
# fails on: "90 90 89\n"
a, b, c = map(int, input().split())
mean = round((a + b + c) / 3)
if min(a, b, c) < 40:
    print("F")
elif mean >= 90:
    print("A")
elif mean >= 80:
    print("B")
elif mean >= 70:
    print("C")
elif mean >= 60:
    print("D")
else:
    print("F")
