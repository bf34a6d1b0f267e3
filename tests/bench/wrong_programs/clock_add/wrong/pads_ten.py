# Pads with a zero up to and including 10.
# fails on: "9 5\n5\n"
h, m = map(int, input().split())
k = int(input())
total = h * 60 + m + k
h = total // 60 % 24
m = total % 60
hour = "0" + str(h) if h <= 10 else str(h)
minute = "0" + str(m) if m <= 10 else str(m)
print(hour + ":" + minute)
