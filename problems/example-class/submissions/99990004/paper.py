n, m = map(int, input("크기: ").split())
total = 0
for i in range(n):
    total += int(input())
print(total)
