# Print the ends of the intersection of the closed intervals [a, b] and [c, d], or empty.
format: 1
reference: reference.c
input:
  - line: {a: -1000..1000, b: a..1000}
  - line: {c: -1000..1000, d: c..1000}
random: 30
