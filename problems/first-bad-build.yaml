format: 1
title: The first bad build
limits: {time: 1s, memory: 256MiB}
draw: 1
input:  # only the grader reads it
  - line: {n: 1..2e9, bad: 1..n}
languages: [cpp, python]
include:
  cpp: [../generators/first-bad-build/grader.cpp, ../generators/first-bad-build/builds.h]
  python: ../generators/first-bad-build/grader.py
reference: ../reference/first-bad-build/bisect.cpp
solutions:
  - ../reference/first-bad-build/bisection.py
  - {source: ../reference/first-bad-build/wrong/one_by_one.cpp, expect: WA}
samples:
  - {input: "10 4\n", output: "4\n"}
random: 15
