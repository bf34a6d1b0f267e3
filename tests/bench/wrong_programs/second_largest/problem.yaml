# Print the second largest distinct value of a list, or none if all its values are equal.
format: 1
reference: reference.c
input:
  - line: {n: 1..100}
  - list: {name: a, length: n, of: -1000..1000}
random: 30
