format: 1
title: @TITLE@
limits: {time: 1s, memory: 256MiB}
draw: @DRAW@
output_only: true  # students hand in random-01.out and so on
input:
  - line: {n: 1..1000}
  - list: {name: a, length: n, of: -1e9..1e9}
reference: reference.py
samples:
  - {input: "3\n1 9 4\n", output: "9\n"}
random: 8
