format: 1
title: Avant-garde tiling
statement: avant-garde-tiling.md
limits: {time: 1s, memory: 256MiB}
draw: 1
function:
  name: solution
  parameters: {n: 1..100000}
  returns: int
reference: ../reference/avant-garde-tiling/recurrence.cpp
solutions:
  - {source: ../reference/avant-garde-tiling/profiles.py, expect: AC}
  - {source: ../reference/avant-garde-tiling/cell_by_cell.cpp, expect: AC}
  - {source: ../reference/avant-garde-tiling/wrong/negative_remainder.c, expect: WA}
  - {source: ../reference/avant-garde-tiling/wrong/overflow.java, expect: WA}
  - {source: ../reference/avant-garde-tiling/wrong/short_blocks_only.js, expect: WA}
  - {source: ../reference/avant-garde-tiling/wrong/quadratic.cpp, expect: TLE}
samples:
  - {arguments: [2], returns: 3}
  - {arguments: [3], returns: 10}
groups:
  - name: small
    points: 30
    where: {n: 1..12}
    tests:  # every width at which a base case can go wrong
      - {arguments: [1], returns: 1}
      - {arguments: [2], returns: 3}
      - {arguments: [3], returns: 10}
      - {arguments: [4], returns: 23}
      - {arguments: [5], returns: 62}
      - {arguments: [6], returns: 170}
      - {arguments: [7], returns: 441}
      - {arguments: [8]}
      - {arguments: [9]}
      - {arguments: [10]}
      - {arguments: [11]}
      - {arguments: [12], returns: 58234}
  - name: medium
    points: 35
    where: {n: 13..2000}
    tests:
      - {arguments: [13]}
      - {arguments: [100], returns: 710532519}
    generate:
      - {name: first-wrap, program: &width ../generators/avant-garde-tiling/width.cpp, args: [--from, 14, --to, 2000, --aim, first-wrap]}
      - {name: past-32-bits, program: *width, args: [--from, 24, --to, 40]}
      - {name: past-64-bits, program: *width, args: [--from, 46, --to, 99]}
      - {name: borrow, program: *width, args: [--from, 101, --to, 2000, --aim, borrow], count: 2}
      - {name: extreme-sum, program: *width, args: [--from, 101, --to, 2000, --aim, large-sum]}
      - {name: residue-0, program: *width, args: [--from, 101, --to, 2000, --residue, 0], count: 2}
      - {name: residue-1, program: *width, args: [--from, 101, --to, 2000, --residue, 1], count: 2}
      - {name: residue-2, program: *width, args: [--from, 101, --to, 2000, --residue, 2], count: 2}
  - name: large
    points: 35
    where: {n: 2001..100000}
    tests:
      - {arguments: [2001]}
      - {arguments: [99998]}
      - {arguments: [99999]}
      - {arguments: [100000], returns: 797876148}
    generate:
      - {name: borrow, program: *width, args: [--from, 2002, --to, 99997, --aim, borrow], count: 2}
      - {name: borrow-reduced, program: *width, args: [--from, 2002, --to, 99997, --aim, reduced-borrow]}
      - {name: negative, program: *width, args: [--from, 2002, --to, 99997, --aim, negative], count: 2}
      - {name: extreme-sum, program: *width, args: [--from, 2002, --to, 99997, --aim, large-sum]}
      - {name: any, program: *width, args: [--from, 2002, --to, 99997], count: 4}
