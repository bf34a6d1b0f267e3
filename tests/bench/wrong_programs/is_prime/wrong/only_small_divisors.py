# Tries only the divisors 2, 3, 5 and 7.
# fails on: "143\n"
n = int(input())
if n in (2, 3, 5, 7):
    print("yes")
elif n == 1 or n % 2 == 0 or n % 3 == 0 or n % 5 == 0 or n % 7 == 0:
    print("no")
else:
    print("yes")
