# Uses the loop variable for the last run, though the loop may never run.
# fails on: "a\n"
s = input()
result = ""
count = 1
for i in range(1, len(s)):
    if s[i] == s[i - 1]:
        count += 1
    else:
        result += s[i - 1] + str(count)
        count = 1
print(result + s[i] + str(count))
