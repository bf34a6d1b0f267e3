format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
draw: @DRAW@
function:
  name: solution
  parameters:
    a: {length: 1..1000, of: -1e9..1e9}
  returns: int
reference: reference.py
samples:
  - {arguments: [[1, 9, 4]], returns: 9}
