// mlir-opt reads every vector op, and all that we lower it to, and prints it as we do.
// REQUIRES: mlir
// RUN: ods-opt %S/../../codegen/memrefs.mlir | diff - <(mlir-opt %S/../../codegen/memrefs.mlir)
// RUN: ods-opt %S/../../codegen/memrefs.mlir --convert-to-llvm -o %t
// RUN: mlir-opt %t | diff -b - %t && ods-opt %t | diff - %t && mlir-translate --mlir-to-llvmir %t > /dev/null
// RUN: ods-opt %t --mlir-print-op-generic | diff - <(mlir-opt %t --mlir-print-op-generic)
// RUN: mlir-opt %t --mlir-print-op-generic | ods-opt | diff - %t
