# Print n in base b, with A to F for the digits above 9.
format: 1
reference: reference.c
input:
  - line: {n: 0..1e9, b: 2..16}
random: 30
