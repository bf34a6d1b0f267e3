format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
draw: @DRAW@
class:
  name: MinStack
  methods:
    push: {parameters: {x: -99..99}}
    pop: {returns: int}
    minimum: {returns: int}
  calls: 1..100
reference: reference.py
samples:
  - input: |
      ["MinStack"]
      ["push", 3]
      ["push", 5]
      ["minimum"]
