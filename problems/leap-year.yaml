format: 1
coderunner: ../reference/leap-year/quiz.xml
statement: leap-year.md
solutions:
  - {source: ../reference/leap-year/wrong/every_fourth.c, expect: WA}
