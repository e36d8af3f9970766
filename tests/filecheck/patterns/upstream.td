// REQUIRES: mlir
// The same rules go to mlir-tblgen unchanged, and give the same Python on MLIR's base files.
// RUN: mlir-tblgen -gen-rewriters -I $MLIR_INCLUDE -I %S/Inputs %s | filecheck %s
// RUN: diff <(odsgen --gen-rewriters -I %S/Inputs %s) <(odsgen --gen-rewriters -I $MLIR_INCLUDE -I %S/Inputs %s)

// CHECK: struct NegTwice
include "CalcPatterns.td"
