#!/usr/bin/env bash
# Fails if a file under judge/ includes from a layer that judge/CMakeLists.txt lists after its own.
set -euo pipefail
cd "${1:-.}/judge"

mapfile -t layers < <(echo kit && sed -n 's/^ *judge_layer(\([a-z_]*\).*/\1/p' CMakeLists.txt && echo cli)
status=0
for folder in */; do
    allowed=
    for layer in "${layers[@]}" ""; do
        allowed+="${allowed:+|}$layer"
        [[ $layer/ != "$folder" ]] || break
    done
    if [[ -z $layer ]]; then
        echo "judge/$folder is not a layer in judge/CMakeLists.txt"
        status=1
    elif grep -rnE '#include ["<]judge/' "$folder" | grep -vE "#include [\"<]judge/($allowed)/"; then
        echo "judge/$folder includes from a later layer"
        status=1
    fi
done
exit $status
