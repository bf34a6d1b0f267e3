# Uses letters for digits only in base 16.
# fails on: "11 12\n"
n, b = map(int, input().split())
result = ""
while n > 0:
    if b == 16:
        result = "0123456789ABCDEF"[n % b] + result
    else:
        result = str(n % b) + result
    n //= b
print(result or "0")
