# Passes over a closing bracket of the wrong kind.
# fails on: "(])\n"
OPENER = {")": "(", "]": "[", "}": "{"}
stack = []
ok = True
for c in input():
    if c in "([{":
        stack.append(c)
    elif not stack:
        ok = False
    elif stack[-1] == OPENER[c]:
        stack.pop()
print("yes" if ok and not stack else "no")
