format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
draw: @DRAW@
input:  # only the interactor reads it
  - line: {secret: 1..1000}
interactor: interactor.cpp
reference: reference.py
samples:
  - {input: "375\n"}
random: 10
