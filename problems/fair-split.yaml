format: 1
title: Fair split
limits: {time: 1s}
draw: 1
input:
  - line: {t: 1..1000}
  - repeat:
      count: t
      sum: {n: 100_000}
      of:
        - line: {n: 2..100_000}
        - list: {name: weights, length: n, of: 1..1e9}
reference: ../reference/fair-split/prefix_sums.cpp
solutions:
  - {source: ../reference/fair-split/wrong/stops_at_half.py, expect: WA}
samples:
  - {input: "2\n3\n1 2 4\n2\n5 5\n", output: "1\n0\n"}
random: 20
