format: 1
title: The lowest balance
limits: {time: 1s, memory: 256MiB}
draw: 1
files: {input: ledger.txt, output: lowest.txt}
input:
  - line: {n: 1..10000}
  - list: {name: change, length: n, of: -1e6..1e6}
reference: ../reference/lowest-balance/running_sum.py
solutions:
  - {source: ../reference/lowest-balance/wrong/prints.c, expect: WA}
samples:
  - {input: "4\n50 -70 -10 100\n", output: "-30\n"}
random: 15
