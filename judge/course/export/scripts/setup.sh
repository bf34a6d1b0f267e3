#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
xargs -r apt-get install -y -qq --no-install-recommends libc6-dev <"$source/packages.txt"
chmod +x "$source/runtime/judge" "$source/runtime/lib/loader"
"$source/runtime/judge" --version
