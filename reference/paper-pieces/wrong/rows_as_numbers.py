# Wrong: reads each row as a number, which drops its leading zeros and shifts its digits left.
from functools import cache

rows, columns = map(int, input().split())
sheet = [str(int(input())).ljust(columns, "0") for _ in range(rows)]


@cache
def best(covered):
    free = [cell for cell in range(rows * columns) if not covered >> cell & 1]
    result = 0
    for down, right in ((0, 1), (1, 0)) if free else ():
        r, c = divmod(free[0], columns)
        used, number = covered, 0
        while r < rows and c < columns and not used >> (r * columns + c) & 1:
            used |= 1 << (r * columns + c)
            number = number * 10 + int(sheet[r][c])
            result = max(result, number + best(used))
            r, c = r + down, c + right
    return result


print(best(0))
