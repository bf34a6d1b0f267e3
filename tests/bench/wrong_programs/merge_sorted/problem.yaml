# Merge two sorted lists into one sorted list that keeps all their values.
format: 1
reference: reference.c
input:
  - line: {n: 1..500, m: 1..500}
  - list: {name: a, length: n, of: -1e9..1e9, sorted: true}
  - list: {name: b, length: m, of: -1e9..1e9, sorted: true}
random: 30
