#!/usr/bin/env bash
# Generates one op alone, and uses it. See docs/filtering.md.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -r "$work"' EXIT

odsgen --gen-op-decls --op-include-regex='^toy\.print$' "$(odsgen --includedir)/toy/Ops.td" -o "$work/only_print.py"
grep OPERATION_NAME "$work/only_print.py"

echo '%0 = "other.source"() : () -> tensor<2xf64>
toy.print %0 : tensor<2xf64>' |
  ods-opt --no-bundled-dialects --allow-unregistered-dialect --load "$work/only_print.py"
