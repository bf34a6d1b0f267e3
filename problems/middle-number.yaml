format: 1
title: The middle number
limits: {time: 1s}
draw: 1
compare: {mode: numbers, ignore_prompts: true}
require: [if]
forbid: [sort, sorted, qsort, toSorted, nth_element, median, <algorithm>]
input:
  - line: {a: -1000..1000, b: -1000..1000, c: -1000..1000}
reference: ../reference/middle-number/compare.c
solutions:
  - {source: ../reference/middle-number/in_korean.py, expect: AC}
  - {source: ../reference/middle-number/wrong/strict.py, expect: WA}
  - {source: ../reference/middle-number/wrong/sorts.py, expect: CE}
samples:
  - {input: "7 2 5\n", output: "5\n"}
groups:
  - name: different
    points: 60
    tests: [{input: 1 2 3}, {input: 1 3 2}, {input: 2 1 3}, {input: 2 3 1}, {input: 3 1 2}, {input: 3 2 1}]
    random: 14
  - name: equal
    points: 40
    tests:
      - {input: 4 4 9, hint: &equal Two of the numbers can be equal.}
      - {input: 4 9 4, hint: *equal}
      - {input: 9 4 4, hint: *equal}
      - {input: -4 -4 -9, hint: *equal}
      - {input: -4 -9 -4, hint: *equal}
      - {input: -9 -4 -4, hint: *equal}
