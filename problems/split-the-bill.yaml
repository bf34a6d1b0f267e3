format: 1
title: Split the bill
reference: ../reference/split-the-bill/bill.py
solutions:
  - {source: ../reference/split-the-bill/wrong/asks_once.py, expect: [WA, RE]}
samples:
  - transcript: |
      Total? <<90>>
      People? <<4>>
      Each pays 23.
tests:
  - transcript: |
      Total? <<60>>
      People? <<3>>
      Each pays 20.
  - hint: What if there is nobody?
    transcript: |
      Total? <<10>>
      People? <<0>>
      Somebody has to pay.
      People? <<-1>>
      Somebody has to pay.
      People? <<1>>
      Each pays 10.
