# Print how many words a line has, and then the first of its longest words.
format: 1
reference: reference.c
input:
  - line: {s: {text: 1..100, chars: "a-z "}}
random: 30
