format: 1
title: Digit sum
languages: [python, java, c, cpp]
function:
  name: digit_sum
  parameters: {n: 0..1e9}
  returns: int
reference: ../reference/digit-sum/digits.py
solutions:
  - {source: ../reference/digit-sum/wrong/with_a_loop.py, expect: WA, score: 105}
samples:
  - {arguments: [1203], returns: 6}
random: 10
checks:
  - {check: structure, function: digit_sum, uses: recursion, avoids: [loops, globals], points: 20}
  - {check: style, points: 5, per_finding: 1}
