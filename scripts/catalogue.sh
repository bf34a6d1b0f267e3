#!/usr/bin/env bash
# Fails unless po/ko.po has exactly the messages of the source. With --update, adds the new ones and drops the rest.
set -euo pipefail
cd "$(dirname "$0")/../judge"
catalogue=../po/ko.po
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# The templates' phrases and the bundled languages' advice, written as calls.
{
    grep -rhoP --include='*.html' '\[\[\K.*?(?=\]\])' .
    sed -nE "s/^ *say: (['\"]?)(.*)\1\$/\2/p" engine/toolchain/languages/languages.yaml
} | sed 's/["\]/\\&/g; s/.*/tr("&");/' >"$work/phrases.cpp"
find . -name '*.[ch]pp' -print0 | LC_ALL=C sort -z |
    xargs -0 xgettext --language=C++ --from-code=UTF-8 --keyword --keyword=tr --keyword=translate --keyword=translate_ \
        --no-location --sort-output --output=- "$work/phrases.cpp" |
    grep -v '^#, c-format' >"$work/source.pot" # a percent sign means nothing here

if [[ ${1:-} == --update ]]; then
    msgmerge --quiet --no-fuzzy-matching "$catalogue" "$work/source.pot" | msgattrib --no-obsolete --no-wrap |
        grep -v '^"POT-Creation' >"$work/ko.po"
    cp "$work/ko.po" "$catalogue"
fi
msgcmp "$catalogue" "$work/source.pot"
msgcmp --use-untranslated "$work/source.pot" "$catalogue"
