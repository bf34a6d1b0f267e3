#!/usr/bin/env bash
# Gradescope runs this for each submission. If the judge fails there is no results.json, which Gradescope shows as
# a failure of the autograder and not as a zero.
set -euo pipefail
top=${AUTOGRADER:-/autograder}

# Where the kernel has no Landlock, only permissions keep a submission from the tests and its own result.
chmod o-rwx "$top"
rm -f "$top/results/results.json"
export JUDGE_CACHE=$top/cache HOME=$top
exec "$top/source/runtime/judge" hosted gradescope "$top/source/assignment/assignment.yaml" "$top/submission" \
    --metadata "$top/submission_metadata.json" --out "$top/results/results.json"
