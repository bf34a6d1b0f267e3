format: 1
title: @TITLE@
coderunner: quiz.xml
statement: problem.md
