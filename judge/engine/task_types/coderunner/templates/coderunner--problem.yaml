format: 1
title: @TITLE@
limits: {max_timeouts: 3}
coderunner: quiz.xml
statement: problem.md
