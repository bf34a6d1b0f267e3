format: 1
title: Run lengths
languages: [python, javascript]
reference: ../reference/run-lengths/runs.py
solutions:
  - {source: ../reference/run-lengths/wrong/one_digit.js, expect: WA}
samples:
  - {code: "encode('aaabcc')", returns: a3b1c2}
  - {code: "decode('x2y1')", returns: xxy}
tests:
  - {code: "encode('')", returns: ""}
  - {code: "encode('abab')"}
  - {code: "decode('z12')", hint: A count may have several digits.}
  - {code: "decode(encode('mississippi'))", returns: mississippi}
  - code: "decode('a')"
    raises: {python: ValueError, javascript: RangeError}
