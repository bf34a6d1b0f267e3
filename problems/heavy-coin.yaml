format: 1
title: The heavy coin
limits: {time: 1s, memory: 256MiB}
draw: 1
input:  # only the interactor reads it
  - line: {n: 1..1e6, heavy: 1..n}
interactor: ../generators/heavy-coin/interactor.cpp
reference: ../reference/heavy-coin/thirds.cpp
solutions:
  - {source: ../reference/heavy-coin/wrong/halves.py, expect: WA}
samples:
  - {input: "9 5\n"}
random: 20
