#!/usr/bin/env bash
# From a .td file to running machine code.
set -euo pipefail
cd "$(dirname "$0")/.."

step() {
  printf '\n== %s\n$ %s\n' "$1" "$2"
  eval "$2"
}

step "One op's definition" \
  "sed -n '/^def TransposeOp/,/^}/p' defs/toy/Ops.td"
step "The Python class that odsgen writes for it" \
  "odsgen --gen-op-decls defs/toy/Ops.td | sed -n '/^class TransposeOp/,/^DIALECT/p' | sed '\$d'"
step "A Toy program" \
  "cat examples/toy/program.toy"
step "The program in those ops, inlined and with its shapes inferred" \
  "toyc examples/toy/program.toy -emit=mlir -opt"
step "As one fused nest of affine loops" \
  "toyc examples/toy/program.toy -emit=mlir-affine -opt | sed -n '/affine.for/,/toy.print/p'"
step "Compiled to machine code for this CPU, and run" \
  "toyc examples/toy/program.toy -emit=jit -opt"
