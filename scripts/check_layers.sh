#!/usr/bin/env bash
# Fails if a file under judge/ includes from a folder that it may not, or has SQL outside the server's db.
# docs/architecture.md draws the tree.
set -euo pipefail
cd "${1:-.}/judge"

# The other groups that each group may include.
declare -A below=(
    [common]=''
    [runner]='common'
    [problem]='kit common'
    [engine]='kit common runner problem'
    [course]='kit common runner problem engine'
    [apps]='kit common runner problem engine course'
)
mapfile -t layers < <(sed -n 's/^ *judge_layer(\([a-z_]*\/[a-z_]*\).*/\1/p' CMakeLists.txt && echo apps/cli)

status=0
# check FOLDER ALLOWED_FOLDER...
check() {
    local folder=$1 IFS='|'
    if grep -rnE '#include ["<]judge/' "$folder" | grep -vE "#include [\"<]judge/($*)/"; then
        echo "judge/$folder may include only from: $*" | tr '|' ' '
        status=1
    fi
}

check kit kit
for folder in */*/; do
    folder=${folder%/} group=${folder%%/*}
    if [[ ! -v below[$group] || " ${layers[*]} " != *" $folder "* ]]; then
        echo "judge/$folder is not a layer in judge/CMakeLists.txt"
        status=1
        continue
    fi
    read -ra allowed <<<"${below[$group]}"
    for layer in "${layers[@]}"; do
        [[ $layer != "$folder" ]] || break
        [[ $layer != "$group"/* ]] || allowed+=("$layer")
    done
    check "$folder" "${allowed[@]}"
done

if grep -rnE '"(SELECT|INSERT|UPDATE|DELETE|REPLACE|CREATE|ALTER|DROP|WITH|PRAGMA) |"(BEGIN|COMMIT|ROLLBACK)\b' --include='*.?pp' . |
    grep -v '^./apps/server/db/'; then
    echo "SQL belongs in judge/apps/server/db"
    status=1
fi
exit $status
