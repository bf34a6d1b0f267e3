#!/bin/sh
# Stands for a compiler, or for strip, in a build that the checks read. It notes the arguments, and builds for a
# memory checker whatever the Makefile asks for.
name=${0##*/}
[ "$name" != strip ] || exit 0
case $PWD in
    */CMakeFiles/*) ;; # CMake is trying the compiler out
    *) printf '%s\n' "$@" '' >>"$JUDGE_TOP/.judge-compiler-arguments" ;;
esac
for argument; do
    shift
    case $argument in
        -static | --static | -static-pie | -s | -Wl,-s | -Wl,--strip-* | -fsanitize=* | -static-libasan | -flto*) ;;
        *) set -- "$@" "$argument" ;;
    esac
done
PATH=$JUDGE_PATH exec "$name" "$@" -g -O0 -w
