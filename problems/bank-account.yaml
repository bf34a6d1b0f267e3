format: 1
title: Bank account
suite: ../reference/bank-account/test_bank.py
reference: ../reference/bank-account/bank.py
solutions:
  - {source: ../reference/bank-account/wrong/spends_before_checking.py, expect: WA}
marks:
  - {tests: "test_example*", points: 0, visible: true}
  - {tests: "*overdraft*", points: 30, hint: "What is the balance after a withdrawal is refused?"}
  - {tests: "*", points: 10}
