#!/usr/bin/env bash
# Times what ./dev demo builds, from nothing and with no compiler cache, at the last release and at HEAD. Then the
# same for a change to one source. Run by ./dev bench build.
set -euo pipefail
release=ca42e50
export CCACHE_DISABLE=1
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT

# timed LABEL COMMAND...: leaves the time in $milliseconds.
timed() {
    local start=${EPOCHREALTIME/[.,]/}
    "${@:2}" >/dev/null
    milliseconds=$(((${EPOCHREALTIME/[.,]/} - start) / 1000))
    printf '%-48s %4d.%d s\n' "$1" $((milliseconds / 1000)) $((milliseconds % 1000 / 100))
}

build() {
    [[ -d $1/build ]] || cmake -S "$1" -B "$1/build" -G Ninja
    cmake --build "$1/build" --target "$2" --parallel "$(nproc)"
}

# measure COMMIT TARGET: leaves the cold time in $cold.
measure() {
    mkdir "$place/$1"
    git archive "$1" | tar -x -C "$place/$1"
    timed "$1: cold build for the demo" build "$place/$1" "$2"
    cold=$milliseconds
    for source in evaluate/decide.cpp classroom/grader.cpp report/task_view.cpp; do
        echo '// changed' >>"$(find "$place/$1/judge" -path "*/$source")"
        timed "$1: a change to $source" build "$place/$1" "$2"
    done
}

measure $release product
before=$cold
measure HEAD judge
echo "cold build: $((100 * cold / before))% of the release's"
timed "HEAD: the server as well" build "$place/HEAD" product
echo "with the server: $((100 * (cold + milliseconds) / before))%"
