# Checks for no data before it drops the negative numbers.
# fails on: "-3\n9999\n"
readings = []
x = int(input())
while x != 9999:
    readings.append(x)
    x = int(input())
valid = [x for x in readings if x >= 0]
if not readings:
    print("no data")
else:
    mean = sum(valid) / len(valid)
    print(min(valid), max(valid), len([x for x in valid if x > mean]))
