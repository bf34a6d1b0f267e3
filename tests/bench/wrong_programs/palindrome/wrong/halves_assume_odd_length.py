# Always skips a middle letter when it splits the word in halves.
# fails on: "noon\n"
s = input().lower()
half = len(s) // 2
left = s[:half]
right = s[half + 1 :]
print("yes" if left == right[::-1] else "no")
