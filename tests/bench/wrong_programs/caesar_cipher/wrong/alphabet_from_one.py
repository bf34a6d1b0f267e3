# Numbers the letters from 1, so what should be z becomes the character before a.
# fails on: "1\nyes\n"
k = int(input())
result = ""
for c in input():
    if c.islower():
        result += chr((ord(c) - 96 + k) % 26 + 96)
    elif c.isupper():
        result += chr((ord(c) - 64 + k) % 26 + 64)
    else:
        result += c
print(result)
