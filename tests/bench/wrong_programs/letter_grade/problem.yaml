# Grade the mean of three scores (A from 90, B from 80, C from 70, D from 60, else F), but any score below 40 gives F.
format: 1
reference: reference.c
input:
  - line: {a: 0..100, b: 0..100, c: 0..100}
random: 30
