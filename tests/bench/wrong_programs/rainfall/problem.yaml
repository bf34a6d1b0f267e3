# Read numbers up to 9999, skip the negative ones, and print the least, the greatest and how many exceed the mean, or no data.
format: 1
reference: reference.c
input:
  - lines: {count: 0..100, until: "9999", of: {x: -100..500}}
random: 30
