# Print the greatest common divisor and the least common multiple of two positive integers.
format: 1
reference: reference.c
input:
  - line: {a: 1..100_000, b: 1..100_000}
random: 30
