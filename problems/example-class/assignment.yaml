# An example. Its students and their work are made up.
format: 1
title: Week 3 (example class)
seed: a real class keeps this secret
due: 2027-03-14 23:59 Asia/Seoul
late: {per_day: 10%, cap: 50%}
roster: roster.csv
times: times.csv
problems:
  - {problem: tetris-bar, points: 30}
  - {problem: avant-garde-tiling, points: 30}
  - {problem: paper-pieces, points: 40, files: ["paper*", "hw3_3*"]}
extensions:
  - {student: "99990005", until: 2027-03-16 23:59 Asia/Seoul}
adjustments:
  - {student: "99990004", problem: tetris-bar, add: 20, reason: only a semicolon was missing}
