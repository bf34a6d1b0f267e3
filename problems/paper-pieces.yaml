format: 1
title: Paper pieces
statement: paper-pieces.md
limits: {time: 2s, memory: 512MiB}
draw: 1
input:
  - line: {n: 1..4, m: 1..4}
  - grid: {name: sheet, rows: n, columns: m, chars: 0-9}
reference: ../reference/paper-pieces/masks.cpp
solutions:
  - {source: ../reference/paper-pieces/strips.py, expect: AC}
  - {source: ../reference/paper-pieces/wrong/rows_or_columns.py, expect: WA}
  - {source: ../reference/paper-pieces/wrong/assumes_square.cpp, expect: WA}
  - {source: ../reference/paper-pieces/wrong/rows_as_numbers.py, expect: WA}
samples:
  - {input: "2 3\n123\n312\n", output: "435\n"}
  - {input: "2 2\n99\n11\n", output: "182\n"}
  - {input: "4 3\n001\n010\n111\n100\n", output: "1131\n"}
  - {input: "1 1\n8\n", output: "8\n"}
groups:
  - name: shapes  # all sixteen
    points: 40
    random: 8
    generate:
      - {name: 1x2, program: &sheet ../generators/paper-pieces/sheet.cpp, args: [--rows, 1, --columns, 2]}
      - {name: 1x3, program: *sheet, args: [--rows, 1, --columns, 3, --zeros]}
      - {name: 1x4, program: *sheet, args: [--rows, 1, --columns, 4]}
      - {name: 2x1, program: *sheet, args: [--rows, 2, --columns, 1]}
      - {name: 2x2, program: *sheet, args: [--rows, 2, --columns, 2, --aim, rows]}
      - {name: 2x3, program: *sheet, args: [--rows, 2, --columns, 3, --aim, columns]}
      - {name: 2x4, program: *sheet, args: [--rows, 2, --columns, 4, --zeros]}
      - {name: 3x1, program: *sheet, args: [--rows, 3, --columns, 1, --zeros]}
      - {name: 3x2, program: *sheet, args: [--rows, 3, --columns, 2, --aim, rows]}
      - {name: 3x3, program: *sheet, args: [--rows, 3, --columns, 3, --aim, columns]}
      - {name: 3x4, program: *sheet, args: [--rows, 3, --columns, 4]}
      - {name: 4x1, program: *sheet, args: [--rows, 4, --columns, 1]}
      - {name: 4x2, program: *sheet, args: [--rows, 4, --columns, 2, --zeros]}
      - {name: 4x3, program: *sheet, args: [--rows, 4, --columns, 3]}
      - {name: 4x4-rows, program: *sheet, args: [--rows, 4, --columns, 4, --aim, rows]}
      - {name: 4x4-columns, program: *sheet, args: [--rows, 4, --columns, 4, --aim, columns]}
  - name: mixed  # the best cut has both horizontal and vertical strips
    points: 60
    generate:
      - {name: 3x3, program: *sheet, args: [--rows, 3, --columns, 3, --aim, mixed], count: 3}
      - {name: 3x4, program: *sheet, args: [--rows, 3, --columns, 4, --aim, mixed], count: 3}
      - {name: 4x3, program: *sheet, args: [--rows, 4, --columns, 3, --aim, mixed], count: 3}
      - {name: 4x4, program: *sheet, args: [--rows, 4, --columns, 4, --aim, mixed], count: 5}
      - {name: beats-greedy, program: *sheet, args: [--rows, 4, --columns, 4, --aim, beats-greedy], count: 3}
      - {name: beats-one-cut, program: *sheet, args: [--rows, 4, --columns, 4, --aim, beats-one-cut], count: 3}
