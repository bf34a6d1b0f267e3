format: 1
title: The lost ticket
limits: {time: 1s, memory: 256MiB}
draw: 1
input:
  - line: {task: [remember], n: 2..1000}
  - list: {name: ticket, length: n, of: 0..999999, distinct: true}
passes: 2
checker: ../generators/lost-ticket/checker.cpp
reference: ../reference/lost-ticket/remainder.py
solutions:
  - {source: ../reference/lost-ticket/wrong/whole_sum.py, expect: WA}
samples:
  - {input: "remember 3\n5 1 8\n"}
random: 12
