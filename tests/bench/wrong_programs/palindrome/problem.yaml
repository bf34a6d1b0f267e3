# Print yes if a word reads the same backwards when case is ignored, and no if it does not.
format: 1
reference: reference.c
input:
  - string: {name: s, length: 1..100, chars: a-zA-Z}
random: 30
