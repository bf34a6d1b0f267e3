# Print the fewest steps over dots from the top left cell to the bottom right, or -1 if either is a wall or there is no way.
format: 1
reference: reference.c
input:
  - line: {n: 1..20, m: 1..20}
  - grid: {rows: n, columns: m, chars: ".#"}
random: 30
