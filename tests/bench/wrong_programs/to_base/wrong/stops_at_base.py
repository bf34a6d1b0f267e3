# Divides while n > b, so a leading 10 comes out as one digit.
# fails on: "8 2\n"
DIGITS = "0123456789ABCDEF"
n, b = map(int, input().split())
result = ""
while n > b:
    result = DIGITS[n % b] + result
    n //= b
print(DIGITS[n] + result)
