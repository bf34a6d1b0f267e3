#!/usr/bin/env bash
# usage: fuzz.sh SECONDS [TARGET...]
# Run by ./dev fuzz: each target for that long, one on each core. Findings are left in build-fuzz/found, and do not end
# the run. Once one is fixed, add it to tests/fuzz/corpus.
set -euo pipefail
export seconds=$1
shift
(($# > 0)) || mapfile -t all < <(ls tests/fuzz/corpus)

fuzz() {
    local target=$1 found=build-fuzz/found/$1 grown=build-fuzz/grown/$1 log=build-fuzz/$1.log
    rm -rf "$found"
    mkdir -p "$grown" "$found"
    # A problem file may name any path, so the fuzzer sees none of the host but its programs and libraries.
    local jail=(--unshare-all --cap-drop ALL --die-with-parent --proc /proc --dev /dev --tmpfs /tmp --ro-bind /usr /usr
        --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64)
    for path in build-fuzz/{bin/fuzzer,words} problems reference generators tests/{fuzz/corpus,web/course-1}; do
        jail+=(--ro-bind "$path" "$PWD/$path")
    done
    JUDGE_FUZZ_TARGET=$target bwrap "${jail[@]}" --bind "$found" "$PWD/$found" --bind "$grown" "$PWD/$grown" \
        build-fuzz/bin/fuzzer -max_total_time="$seconds" -max_len=2048 -timeout=20 -fork=1 -ignore_crashes=1 \
        -entropic_scale_per_exec_time=1 -print_funcs=0 -dict=build-fuzz/words -artifact_prefix="$found/" \
        "$grown" "tests/fuzz/corpus/$target" 2>"$log" || true
    echo "$target: $(grep '^#[0-9]*: cov' "$log" | tail -1)"
    if ! rmdir "$found" 2>/dev/null || ! grep -q '^#[0-9]*: cov' "$log"; then
        echo "$target: see $log and $found"
        return 1
    fi
}
export -f fuzz

# The parsers' keywords are among the short strings in their sources.
LC_ALL=C grep -rohE --include='*.cpp' '"[][:alnum:]_.:<>=@#$/[-]{2,24}"' judge/{problem,engine,course/classroom} \
    judge/apps/server/{identity,lti,db/codec.cpp} | sort -u >build-fuzz/words
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "$@" "${all[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$0"'
