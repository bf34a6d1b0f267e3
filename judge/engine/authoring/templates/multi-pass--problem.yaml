format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
draw: @DRAW@
input:
  - line: {task: [encode], number: 0..1e9}
passes: 2
checker: checker.cpp
reference: reference.py
samples:
  - {input: "encode 2027\n"}
random: 10
