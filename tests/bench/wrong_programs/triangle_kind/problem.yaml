# Given three side lengths, print equilateral, isosceles or scalene, or invalid if they make no triangle.
format: 1
reference: reference.c
input:
  - line: {a: 1..100, b: 1..100, c: 1..100}
random: 30
