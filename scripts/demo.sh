#!/usr/bin/env bash
# Judges a right and a wrong solution to each founding problem, then grades the example class. Run by ./dev demo.
set -euo pipefail

# show EXIT_CODE ARGUMENT...: runs the judge, and fails unless it ends with that code.
show() {
    local expected=$1 status=0
    shift
    printf '\n$ build/bin/judge %s\n' "$*"
    build/bin/judge "$@" || status=$?
    if ((status != expected)); then
        echo "demo: that should have ended with $expected, not $status" >&2
        exit 1
    fi
}

show 0 run tetris-bar reference/tetris-bar/simulate.py
show 1 run tetris-bar reference/tetris-bar/wrong/rows_first.py
show 0 run avant-garde-tiling reference/avant-garde-tiling/cell_by_cell.cpp
show 1 run avant-garde-tiling reference/avant-garde-tiling/wrong/overflow.java
show 0 run paper-pieces reference/paper-pieces/masks.cpp
show 1 run paper-pieces reference/paper-pieces/wrong/rows_or_columns.py
show 0 grade problems/example-class/assignment.yaml problems/example-class/submissions --out build/example-class

cat <<'TEXT'

To look around the classroom server, with a made-up course in it:

  ./dev build && build/bin/judge serve --data build/example-course --example

It prints one link to sign in as the teacher, and one as a student.
TEXT
