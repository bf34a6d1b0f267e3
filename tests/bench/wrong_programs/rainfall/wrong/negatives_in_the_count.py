# Divides the sum by the count of all numbers, the skipped ones too.
# fails on: "4\n6\n-1\n9999\n"
readings = []
x = int(input())
while x != 9999:
    readings.append(x)
    x = int(input())
valid = [x for x in readings if x >= 0]
if not valid:
    print("no data")
else:
    mean = sum(valid) / len(readings)
    print(min(valid), max(valid), len([x for x in valid if x > mean]))
