# Given an hour and a minute on a 24-hour clock, print the time k minutes later as HH:MM.
format: 1
reference: reference.c
input:
  - line: {hour: 0..23, minute: 0..59}
  - line: {k: 0..2000}
random: 30
