#!/usr/bin/env bash
# Takes over toy.print's syntax by hand. See docs/overriding.md.
set -euo pipefail
program="$(dirname "$0")/program.toy"
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT
cp "$(odsgen --includedir)/toy/Ops.td" "$work/Ops.td"

# Save the generated parse and print, and make them say hello_change.
odsgen --gen-op-defs --op-include-regex=print "$work/Ops.td" |
  sed -e '/^def parse_/a\    parser.expect("hello_change")' \
      -e '/^def print_/a\    printer.write(" hello_change")' > "$work/syntax.py"

# Hand the syntax over in the definition.
sed -i 's/let assemblyFormat = "$input attr-dict `:` type($input)"/let hasCustomAssemblyFormat = 1/' "$work/Ops.td"

flags=(--defs "$work/Ops.td" --load "$work/syntax.py")
toyc "${flags[@]}" "$program" -emit=mlir -mlir-print-debuginfo -o "$work/program.mlir"
grep toy.print "$work/program.mlir"
toyc "${flags[@]}" "$work/program.mlir" -emit=jit
