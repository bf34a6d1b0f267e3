# Takes everything but small letters and spaces for a capital.
# fails on: "1\nHi, you.\n"
k = int(input())
result = ""
for c in input():
    if c.islower():
        result += chr((ord(c) - 97 + k) % 26 + 97)
    elif c != " ":
        result += chr((ord(c) - 65 + k) % 26 + 65)
    else:
        result += c
print(result)
