# Checks for an empty stack in pop but not in min.
# fails on: "1\nmin\n"
stack = []
minima = []
for _ in range(int(input())):
    words = input().split()
    if words[0] == "push":
        x = int(words[1])
        stack.append(x)
        if not minima or x <= minima[-1]:
            minima.append(x)
    elif words[0] == "pop":
        if not stack:
            print("empty")
            continue
        x = stack.pop()
        if minima and x == minima[-1]:
            minima.pop()
        print(x)
    else:
        print(minima[-1])
