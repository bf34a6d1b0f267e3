format: 1
title: Best window
limits: {time: 1s}
draw: 1
function:
  parameters:
    a: {length: 1..100_000, of: -1e9..1e9}
    k: 1..len(a)
  returns: long
reference: ../reference/best-window/slide.cpp
solutions:
  - {source: ../reference/best-window/wrong/starts_at_zero.js, expect: WA}
samples:
  - {arguments: [[2, -1, 3, 4, -9], 2], returns: 7}
random: 20
