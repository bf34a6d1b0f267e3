# Pops without checking that the stack holds anything.
# fails on: ")(\n"
OPENER = {")": "(", "]": "[", "}": "{"}
stack = []
ok = True
for c in input():
    if c in "([{":
        stack.append(c)
    elif stack.pop() != OPENER[c]:
        ok = False
        break
print("yes" if ok and not stack else "no")
