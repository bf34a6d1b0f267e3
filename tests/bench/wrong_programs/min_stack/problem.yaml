# Run commands on a stack, where pop prints what it removes, min prints the least value, and both print empty if it is.
format: 1
reference: reference.c
input:
  - line: {q: 1..200}
  - lines: {count: q, of: [{op: push, x: -1000..1000}, pop, min]}
random: 30
