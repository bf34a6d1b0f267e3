format: 1
title: Quiet queens
output_only: true
input:
  - line: {n: 4..12}
checker: ../generators/quiet-queens/checker.cpp
reference: ../reference/quiet-queens/search.py
solutions:
  - {source: ../reference/quiet-queens/wrong/one_on_a_diagonal, expect: WA, score: 25}
samples:
  - {name: example, input: "4\n", output: "3 1 4 2\n"}
random: 0
tests: [{input: "5\n"}, {input: "6\n"}, {input: "8\n"}, {input: "12\n"}]
