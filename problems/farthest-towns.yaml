format: 1
title: Farthest towns
limits: {time: 1s}
draw: 1
input:
  - line: {n: 1..100_000}
  - tree: {nodes: n, weight: 1..1e6}
reference: ../reference/farthest-towns/two_sweeps.cpp
solutions:
  - {source: ../reference/farthest-towns/wrong/one_sweep.py, expect: WA}
samples:
  - {input: "4\n1 2 3\n1 3 4\n3 4 1\n", output: "8\n"}
random: 20
