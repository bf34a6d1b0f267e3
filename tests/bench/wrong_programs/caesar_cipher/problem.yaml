# Move each letter of a line k places on in the alphabet, keeping its case and all other characters.
format: 1
reference: reference.c
input:
  - line: {k: 0..100}
  - line: {s: {text: 1..80, chars: "a-zA-Z ,."}}
random: 30
