# For each query l r, print the sum of the list's values from position l to position r, counting from 1.
format: 1
reference: reference.c
input:
  - line: {n: 1..1000, q: 1..100}
  - list: {name: a, length: n, of: -1e9..1e9}
  - lines: {count: q, of: {l: 1..n, r: l..n}}
random: 30
