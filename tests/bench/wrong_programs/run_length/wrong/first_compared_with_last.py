# Compares the first letter with s[-1], which is the last.
# fails on: "aba\n"
s = input()
letters = []
counts = []
for i in range(len(s)):
    if s[i] != s[i - 1]:
        letters.append(s[i])
        counts.append(0)
    counts[-1] += 1
for i in range(len(letters)):
    print(letters[i] + str(counts[i]), end="")
print()
