# Sorts the numbers as strings.
# fails on: "9 10 11\n"
numbers = input().split()
numbers.sort()
print(numbers[1])
