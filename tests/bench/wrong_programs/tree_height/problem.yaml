# Given the edges of a tree, print how many edges lie between node 1 and the node farthest from it.
format: 1
reference: reference.c
input:
  - line: {n: 1..500}
  - tree: {nodes: n}
random: 30
