# Write each run of equal letters as the letter and the run's length, so that aaabcc becomes a3b1c2.
format: 1
reference: reference.c
input:
  - string: {name: s, length: 1..200, chars: a-z}
random: 30
