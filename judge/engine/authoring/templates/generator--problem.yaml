format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
draw: @DRAW@
input:
  - line: {n: 1..1000}
  - list: {name: a, length: n, of: -1e9..1e9}
reference: reference.py
samples:
  - {input: "3\n1 9 4\n", output: "9\n"}
groups:
  - {name: general, points: 70, random: 20}
  - name: negative
    points: 30
    generate:
      - {program: generator.cpp, args: [--most, -1], count: 5}
