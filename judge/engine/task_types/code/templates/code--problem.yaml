format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
languages: [python]
reference: reference.py
samples:
  - {code: "median([3, 1, 2])", returns: 2}
tests:
  - {code: "median([4, 1, 3, 2])", returns: 2.5, hint: "What if the length is even?"}
  - {code: "median([])", raises: ValueError}
  - name: leaves-the-list-alone
    code: |
      values = [9, 1, 5]
      median(values)
      values
