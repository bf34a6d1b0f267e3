# Print the fewest coins that add up to an amount, with any number of each kind, or -1 if none do.
format: 1
reference: reference.c
input:
  - line: {n: 1..10, amount: 0..1000}
  - list: {name: coins, length: n, of: 1..100, distinct: true}
random: 30
