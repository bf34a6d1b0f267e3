#!/usr/bin/env bash
# Every static check. Run by ./dev lint; --fix rewrites the format first.
set -euo pipefail

tools=${XDG_CACHE_HOME:-$HOME/.cache}/judge-dev
export passed=$tools/tidy-passed
mkdir -p "$passed"

# Deliberately faulty programs are data.
sources() {
    git ls-files --cached --others --exclude-standard -- "$@" ':!reference/*/wrong/*' ':!tests/programs/*' ':!problems/*/*' \
        ':!tests/bench/wrong_programs/*/wrong/*' |
        while read -r file; do [[ ! -f $file ]] || echo "$file"; done
}

# Debian 12 has no package of ruff.
find_ruff() {
    PATH=$PATH:$tools/ruff/bin
    command -v ruff >/dev/null && return
    echo "dev: installing ruff into $tools/ruff" >&2
    if command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$tools/ruff" --channel conda-forge ruff
    else
        /usr/bin/python3 -m venv "$tools/ruff" && "$tools/ruff/bin/pip" install --quiet ruff
    fi
}

# A file is checked again only if it, one of our headers that it includes, or the checker has changed.
tidy() {
    local file=$1 flags=(-I. -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror) inputs stamp
    case $file in
        judge/engine/toolchain/languages/driver.c*)
            flags+=('-DJUDGE_ENTRY="tests/programs/identity.h"' -DJUDGE_FUNCTION=solution
                '-DJUDGE_ARGUMENTS=JUDGE_ARGUMENT_0(judge_int,0)' '-DJUDGE_RESULT=JUDGE_RESULT_0(judge_int)')
            ;;
        reference/number-stack/*) flags+=(-Ireference/number-stack/given) ;;
        */unity_runner.c) flags+=(-Itests/programs/unity) ;;
        *) flags+=('-DJUDGE_VERSION=""' '-DJUDGE_PROBLEMS=""' '-DJUDGE_SOURCE_DIR=""' '-DJUDGE_BIN_DIR=""') ;;
    esac
    [[ $file == *.c ]] || flags+=(-std=c++20)
    mapfile -t inputs < <(gcc -MM "${flags[@]}" "$file" | grep -oE '[^ ]+\.(c|cpp|h|hpp)\b')
    stamp=$passed/$({ clang-tidy-14 --version && echo "${flags[*]}" && cat .clang-tidy "$file" "${inputs[@]}"; } | sha256sum | cut -c1-40)
    [[ ! -e $stamp ]] || return 0
    clang-tidy-14 --quiet "$file" -- "${flags[@]}" 2> >(grep -v ' generated\.$' >&2) && touch "$stamp"
}
export -f tidy

find_ruff
mapfile -t native < <(sources '*.cpp' '*.hpp' '*.c' '*.h')
mapfile -t python < <(sources '*.py')
mapfile -t shell < <(sources '*.sh' dev .ci/run)

if [[ ${1:-} == --fix ]]; then
    clang-format-14 -i "${native[@]}"
    ruff format --quiet --no-cache "${python[@]}"
fi

echo "lint: layers" && scripts/check_layers.sh
echo "lint: catalogue" && scripts/catalogue.sh
echo "lint: clang-format" && clang-format-14 --dry-run --Werror "${native[@]}"
echo "lint: shellcheck" && shellcheck "${shell[@]}"
echo "lint: ruff" && ruff check --quiet --no-cache "${python[@]}"
ruff format --check --quiet --no-cache "${python[@]}"
echo "lint: mypy"
for file in $(sources '*.py' ':!tests/*' ':!*test_*.py'); do # one at a time, because solutions share names
    /usr/bin/mypy --strict --no-error-summary --cache-dir "$tools/mypy" "$file"
done
echo "lint: tsc"
mapfile -t scripts < <(sources 'judge/*/templates/*.js')
tsc --noEmit --strict --allowJs --checkJs --noUnusedLocals --target es2020 --module es2020 --moduleResolution node \
    --baseUrl /usr/share/nodejs --skipLibCheck \
    scripts/page-libraries.d.ts "${scripts[@]}"
echo "lint: eslint"
cp scripts/eslint.config.mjs "$tools/npm/" # beside the packages that it imports
"$tools/npm/node_modules/.bin/eslint" --config "$tools/npm/eslint.config.mjs" --max-warnings 0 "${scripts[@]}" tests/web/*.mjs
echo "lint: the whole sources in CONTRIBUTING.md"
awk '/```/ { whole = 0 } /^ *#include/ { whole = 1 } whole' CONTRIBUTING.md | g++ -std=c++20 -I. -fsyntax-only -x c++ -
echo "lint: clang-tidy"
sources '*.cpp' '*.c' | xargs -P "$(nproc)" -n 1 bash -c "tidy \"\$1\"" tidy
echo "lint: all clean"
