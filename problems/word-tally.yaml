format: 1
title: Word tally
reference: ../reference/word-tally/tally.py
solutions:
  - {source: ../reference/word-tally/wrong/always_succeeds.py, expect: WA}
samples:
  - args: [poem.txt, counts.csv]
    given_files: {poem.txt: {text: "Rain on the roof\nrain on the road\n"}}
tests:
  - args: [empty.txt, out.csv]
    given_files: {empty.txt: {text: ""}}
  - args: [notes/a.txt, out.csv]
    given_files: {notes/a.txt: {text: "b A a\n\nB c\n"}, out.csv: {text: "left over\n"}}
    hint: The output file may be there already.
  - {args: [missing.txt, out.csv], exit_code: 1, stderr: {contains: missing.txt}}
  - {args: [one.txt], exit_code: 2, stderr: {contains: usage}}
