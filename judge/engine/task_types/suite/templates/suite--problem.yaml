format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
suite: test_words.py
reference: words.py
marks:
  - {tests: "test_example*", points: 0, visible: true}
  - {tests: "*case*", points: 40, hint: "Are capitals a different word?"}
  - {tests: "*", points: 30}
