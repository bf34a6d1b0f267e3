#!/usr/bin/env bash
# usage: installed.sh package|clone CHECKOUT BUILD_FOLDER
# Installs the judge from its Debian package, or from a fresh clone, and grades the example class as an ordinary user
# who cannot reach any checkout or build folder.
set -euo pipefail
way=$1 checkout=$2 build=$3

place=$(mktemp -d /tmp/judge-tests-XXXXXX)
trap 'rm -rf "$place"' EXIT
chmod 755 "$place"
mkdir -m 777 "$place/home"
hidden=("$build" "$checkout")

if [[ $way == package ]]; then
    cpack --config "$build/CPackConfig.cmake" -B "$place/deb" >/dev/null
    dpkg-deb --field "$place"/deb/judge_*.deb Depends | grep 'g++.*libjs-katex.*libseccomp2'
    dpkg-deb --extract "$place"/deb/judge_*.deb "$place"
else
    git -C "$checkout" rev-parse --git-dir >/dev/null || exit 77
    git clone --quiet "file://$checkout" "$place/clone"
    "$place/clone/dev" build >/dev/null
    cmake --install "$place/clone/build" --prefix "$place/usr" >/dev/null
    hidden+=("$place/clone")
fi

cat >"$place/teacher.sh" <<'SCRIPT'
example=$1/share/judge/problems/example-class
test "$(id -u)" != 0 && test ! -e "$2/problems" || exit 1
judge --version
judge grade "$example/assignment.yaml" "$example/submissions" --out graded
grep '^99990001,Example Student A,30,30,40,100,100' graded/grades.csv
timeout 5 judge serve --data course --listen 0 >served || test $? = 124
grep /link/ served
echo '#include "judge/kit/generator.hpp"' | g++ -std=c++20 -I "$1/include" -fsyntax-only -x c++ -
grep -F '\-\-time\-limit' "$1/share/man/man1/judge.1"
source "$1/share/bash-completion/completions/judge"
COMP_WORDS=(judge grade --sh) COMP_CWORD=2
_judge judge --sh
test "${COMPREPLY[*]}" = --sheet
SCRIPT

if ((EUID == 0)); then
    enter=(unshare --mount) become=(setpriv --reuid 65534 --regid 65534 --clear-groups)
else
    enter=(unshare --map-root-user --mount) become=(unshare --map-user 1000 --map-group 1000)
fi
cd "$place/home"
covering=$(printf 'mount -t tmpfs none %q && ' "${hidden[@]}")
"${enter[@]}" bash -c "$covering exec \"\$@\"" bash "${become[@]}" \
    env -i HOME="$place/home" PATH="$place/usr/bin:/usr/bin:/bin" bash -ex "$place/teacher.sh" "$place/usr" "$checkout"
