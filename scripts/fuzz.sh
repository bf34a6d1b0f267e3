#!/usr/bin/env bash
# usage: fuzz.sh SECONDS [TARGET...]
# Run by ./dev fuzz. A finding is left in build-fuzz/found; once it is fixed, add it to tests/fuzz/corpus.
set -euo pipefail
seconds=$1
shift
(($# > 0)) || mapfile -t all < <(ls tests/fuzz/corpus)

status=0
mkdir -p build-fuzz/found
for target in "$@" "${all[@]}"; do
    mkdir -p "build-fuzz/grown/$target"
    if JUDGE_FUZZ_TARGET=$target build-fuzz/bin/fuzzer -max_total_time="$seconds" -max_len=2048 -timeout=60 \
        -artifact_prefix="build-fuzz/found/$target-" "build-fuzz/grown/$target" "tests/fuzz/corpus/$target" \
        2>"build-fuzz/$target.log"; then
        echo "$target: $(tail -1 "build-fuzz/$target.log")"
    else
        echo "$target: a finding; see build-fuzz/$target.log"
        status=1
    fi
done
exit $status
