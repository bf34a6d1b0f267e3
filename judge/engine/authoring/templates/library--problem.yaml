format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
draw: @DRAW@
input:
  - line: {n: 1..1000}
  - list: {name: a, length: n, of: -1e9..1e9}
languages: [cpp]
include: {cpp: grader.cpp}  # compiled with each submission
reference: reference.cpp
samples:
  - {input: "3\n1 9 4\n", output: "9\n"}
