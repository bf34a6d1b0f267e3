format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
build: {command: make, program: lines}
submit: [Makefile]
reference: reference.py
samples:
  - args: [poem.txt]
    given_files: {poem.txt: {text: "one\ntwo\n"}}
tests:
  - args: [empty.txt]
    given_files: {empty.txt: {text: ""}}
  - {args: [missing.txt], exit_code: 1}
checks:
  - {check: leaks, points: 10}
  - {check: warnings, points: 5}
