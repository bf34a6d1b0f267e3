# Print yes if n is a prime, and no if it is not.
format: 1
reference: reference.c
input:
  - line: {n: 1..1_000_000}
random: 30
