format: 1
title: Tetris bar
statement: tetris-bar.md
limits: {time: 1s, memory: 256MiB}
draw: 1
input:
  - line: {c: 5..20, r: 5..20}
  - grid: {name: board, rows: r, columns: c, of: 0..1}
validator: ../generators/tetris-bar/no_full_row.cpp
reference: ../reference/tetris-bar/count_gaps.cpp
solutions:
  - {source: ../reference/tetris-bar/simulate.py, expect: AC}
  - {source: ../reference/tetris-bar/wrong/rows_first.py, expect: WA}
  - {source: ../reference/tetris-bar/wrong/top_is_game_over.py, expect: WA}
  - {source: ../reference/tetris-bar/wrong/ignores_game_over.py, expect: WA}
  - {source: ../reference/tetris-bar/wrong/falls_through_overhang.py, expect: WA}
samples:
  - input: |
      6 7
      0 0 0 0 0 0
      0 0 0 0 0 0
      1 1 1 0 0 1
      1 1 1 0 0 1
      1 1 1 0 1 1
      1 1 1 0 1 1
      1 1 1 0 1 1
    output: "4 3\n"

# A random board almost never scores, so each test plants a shaft. --rows gives the four rows beside the bar,
# top first, with 1 for those that it completes. See the generator for the other options.
groups:
  - name: landing
    points: 40
    generate:
      - {name: one-low, program: &board ../generators/tetris-bar/board.cpp, args: [--rows, "0001", --depth, middle]}
      - {name: one-high, program: *board, args: [--rows, "1000", --depth, middle]}
      - {name: one-second, program: *board, args: [--rows, "0100"]}
      - {name: one-third, program: *board, args: [--rows, "0010"]}
      - {name: two-apart, program: *board, args: [--rows, "1001"]}
      - {name: two-alternate, program: *board, args: [--rows, "0101"]}
      - {name: three-split, program: *board, args: [--rows, "1101"]}
      - {name: three, program: *board, args: [--rows, "0111"]}
      - {name: four, program: *board, args: [--rows, "1111", --depth, middle]}
      - {name: floor, program: *board, args: [--rows, "1111", --depth, floor]}
      - {name: floor-only, program: *board, args: [--rows, "0001", --depth, floor]}
      - {name: none, program: *board, args: [--rows, "0000"], count: 2}
      - {name: any, program: *board, count: 8}
  - name: edges
    points: 30
    generate:
      - {name: first-column, program: *board, args: [--column, first, --rows, "1011"]}
      - {name: last-column, program: *board, args: [--column, last, --rows, "1110"]}
      - {name: smallest, program: *board, args: [--width, 5, --height, 5, --depth, floor]}
      - {name: largest, program: *board, args: [--width, 20, --height, 20, --column, last, --depth, floor, --rows, "1111"]}
      - {name: widest, program: *board, args: [--width, 20, --height, 5, --column, last, --rows, "0110"]}
      - {name: tallest, program: *board, args: [--width, 5, --height, 20, --depth, floor, --rows, "0011"]}
      - {name: reaches-top, program: *board, args: [--depth, 4, --rows, "1111"]}
      - {name: top-row-only, program: *board, args: [--depth, 4, --rows, "1000", --column, first]}
      - {name: reaches-top-low, program: *board, args: [--depth, 4, --rows, "0001", --column, last]}
      - {name: sticks-out-by-one, program: *board, args: [--depth, 3, --rows, "1111"]}
      - {name: sticks-out-by-two, program: *board, args: [--depth, 2, --rows, "1111"]}
      - {name: sticks-out-by-three, program: *board, args: [--depth, 1, --rows, "1111"]}
      - {name: empty, program: *board, args: [--bare, --rows, "0000", --depth, floor]}
      - {name: floating-row, program: *board, args: [--bare, --rows, "0100", --depth, floor]}
  - name: traps
    points: 30
    generate:
      - {name: overhang, program: *board, args: [--rows, "0000", --depth, middle, --cave], count: 2}
      - {name: overhang-scores, program: *board, args: [--rows, "0010", --depth, middle, --cave], count: 2}
      - {name: lid, program: *board, args: [--depth, 0, --cave]}
      - {name: too-high, program: *board, args: [--rows, "0000", --depth, floor, --deep]}
      - {name: deep-shaft, program: *board, args: [--rows, "1111", --depth, floor, --deep], count: 2}
      - {name: deep-shaft-gaps, program: *board, args: [--rows, "0101", --depth, floor, --deep]}
      - {name: other-columns-full, program: *board, args: [--rows, "0011", --dense], count: 2}
      - {name: near-misses, program: *board, args: [--rows, "0000", --dense], count: 2}
      - {name: decoy-shaft, program: *board, args: [--rows, "0001", --depth, middle, --twin], count: 2}
      - {name: wide-shaft, program: *board, args: [--rows, "0000", --depth, floor, --twin]}
