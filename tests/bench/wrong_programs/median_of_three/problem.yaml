# Print the middle one of three integers.
format: 1
reference: reference.c
input:
  - line: {a: -1000..1000, b: -1000..1000, c: -1000..1000}
random: 30
