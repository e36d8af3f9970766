# Fails unless ods-opt prints the file as mlir-opt does: from either form into either form, and through bytecode.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
ours() { ods-opt -I "$MLIR_INCLUDE" "$@"; }

mlir-opt "$1" -o "$scratch/custom"
mlir-opt "$1" --mlir-print-op-generic -o "$scratch/generic"
ours "$1" | diff "$scratch/custom" -
ours "$1" --mlir-print-op-generic | diff "$scratch/generic" -
ours "$scratch/generic" | diff "$scratch/custom" -
ours "$1" --mlir-print-debuginfo | diff <(mlir-opt "$1" --mlir-print-debuginfo) -
ours "$1" --mlir-print-local-scope | diff <(mlir-opt "$1" --mlir-print-local-scope) -

mlir-opt "$1" --emit-bytecode -o "$scratch/theirs"
ours "$scratch/theirs" | diff <(mlir-opt "$scratch/theirs") -
ours "$1" --emit-bytecode | mlir-opt | diff <(mlir-opt "$scratch/theirs") -
