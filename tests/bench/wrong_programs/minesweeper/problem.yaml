# Print a grid with each dot replaced by the number of mines (*) in the eight cells round it.
format: 1
reference: reference.c
input:
  - line: {n: 1..20, m: 1..20}
  - grid: {rows: n, columns: m, chars: ".*"}
random: 30
