#!/bin/sh
# Runs the judge with the loader and libraries beside it. It starts itself again through JUDGE_PROGRAM.
here=${0%/*}
export JUDGE_PROGRAM="$0" GCONV_PATH="$here/lib" XDG_CONFIG_HOME="$here/judge-config"
exec "$here/lib/loader" --library-path "$here/lib" "$here/lib/judge" "$@"
