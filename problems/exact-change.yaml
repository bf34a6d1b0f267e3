format: 1
title: Exact change
limits: {time: 1s, memory: 256MiB}
draw: 1
input:
  - line: {n: 1..20, amount: 1..10000}
  - list: {name: coin, length: n, of: 2..1000, distinct: true}
checker: ../generators/exact-change/checker.cpp
reference: ../reference/exact-change/fewest.cpp
solutions:
  - {source: ../reference/exact-change/wrong/only_ones.py, score: 50}
  - {source: ../reference/exact-change/wrong/forgets_the_ones.py, expect: WA}
samples:
  - {input: "2 6\n4 3\n", output: "0 0 2\n"}
groups:
  - {name: small, points: 40, scoring: min, where: {n: 1..3, amount: 1..50}, random: 12, tests: [{input: "2 14\n10 7\n"}]}
  - {name: large, points: 60, scoring: min, depends_on: small, random: 15}
