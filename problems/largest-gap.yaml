format: 1
title: Largest gap
limits: {time: 1s}
draw: 1
input:
  - line: {n: 2..200_000}
  - list: {name: a, length: n, of: -1e9..1e9}
reference: ../reference/largest-gap/sort.cpp
solutions:
  - {source: ../reference/largest-gap/wrong/starts_at_zero.py, expect: WA}
samples:
  - {input: "3\n1 9 4\n", output: "5\n"}
groups:
  - {name: small, points: 40, where: {n: 2..100}, random: 15}
  - {name: large, points: 60, random: 15}
