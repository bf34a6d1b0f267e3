format: 1
title: @TITLE@
limits: {time: 1s, memory: 256MiB, max_timeouts: 3}
solutions: [reference.py]
samples:
  - {input: "3\n1 9 4\n", output: "9\n"}
tests:
  - {input: "1\n5\n", output: "5\n"}
  - {input: "2\n-3 -8\n", output: "-3\n", hint: Every number can be negative.}
