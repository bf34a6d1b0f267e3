# For each query, print the first position (from 1) of that value in a sorted list, or -1 if it is not there.
format: 1
reference: reference.c
input:
  - line: {n: 1..1000}
  - list: {name: a, length: n, of: -10_000..10_000, sorted: true}
  - line: {q: 1..100}
  - list: {name: queries, length: q, of: -10_000..10_000}
random: 30
