# Given n people and m friendships, print the number of groups of friends and the size of the largest.
format: 1
reference: reference.c
input:
  - line: {n: 1..200, m: 0..300}
  - graph: {nodes: n, edges: m}
random: 30
