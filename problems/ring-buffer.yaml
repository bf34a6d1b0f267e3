format: 1
title: Ring buffer
limits: {time: 1s}
draw: 1
class:
  name: RingBuffer
  constructor: {capacity: 1..8}
  methods:
    push: {parameters: {x: -99..99}, returns: bool}
    pop: {returns: int}
    size: {returns: int}
  calls: 1..200
reference: ../reference/ring-buffer/ring.cpp
solutions:
  - {source: ../reference/ring-buffer/wrong/full_looks_empty.c, expect: WA}
samples:
  - input: |
      ["RingBuffer", 2]
      ["push", 7]
      ["push", 8]
      ["push", 9]
      ["pop"]
    output: "null\ntrue\ntrue\nfalse\n7\n"
random: 20
