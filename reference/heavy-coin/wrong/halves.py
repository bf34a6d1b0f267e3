# Wrong: halving needs up to 19 weighings.
count, first = int(input()), 1
while count > 1:
    half = count // 2
    print("?", half, first, first + half, flush=True)
    heavier = input()
    first += {"left": 0, "right": half, "equal": 2 * half}[heavier]
    count = 1 if heavier == "equal" else half
print("!", first, flush=True)
