# Takes off whole days only while the total is more than a day.
# fails on: "23 0\n60\n"
h, m = map(int, input().split())
k = int(input())
total = h * 60 + m + k
while total > 1440:
    total -= 1440
h = total // 60
m = total % 60
print(f"{h:02}:{m:02}")
