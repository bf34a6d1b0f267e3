# Print yes if a string of three kinds of bracket is balanced, and no if it is not.
format: 1
reference: reference.c
input:
  - string: {name: s, length: 1..100, chars: "()[]{}"}
random: 30
