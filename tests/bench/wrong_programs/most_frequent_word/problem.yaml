# Print the most frequent of n words and its count, taking the first in the alphabet if there is a tie.
format: 1
reference: reference.c
input:
  - line: {n: 1..200}
  - lines: {count: n, of: {w: {word: 1..10, chars: a-z}}}
random: 30
