#!/usr/bin/env bash
# Changes toy.print's format, and compiles a program with it. See docs/editing.md.
set -euo pipefail
program="$(dirname "$0")/program.toy"
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT

sed 's/"$input attr-dict `:` type($input)"/"`(` $input `)` attr-dict `of` type($input)"/' \
  "$(odsgen --includedir)/toy/Ops.td" > "$work/Ops.td"

toyc --defs "$work/Ops.td" "$program" -emit=mlir -o "$work/program.mlir"
grep toy.print "$work/program.mlir"
toyc --defs "$work/Ops.td" "$work/program.mlir" -emit=jit
