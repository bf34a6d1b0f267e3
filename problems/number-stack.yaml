format: 1
title: Number stack
build: {command: make, program: reverse}
submit: [stack.c]
include: ../reference/number-stack/given
reference: ../reference/number-stack/stack.c
solutions:
  - {source: ../reference/number-stack/wrong/never_frees.c, expect: WA, score: 105}
samples:
  - {input: "1 2 3\n", output: "3 2 1\n"}
tests:
  - {input: "\n"}
  - {input: "7\n"}
  - {input: "5 -5 0 5 2147483647\n"}
checks:
  - {check: leaks, points: 15, hint: "Who frees a node that is popped?"}
  - {check: warnings, points: 5}
