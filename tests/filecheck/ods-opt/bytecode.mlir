// RUN: ods-opt %s --emit-bytecode -o %t.mlirbc && head -c 2 %t.mlirbc | grep ML
// RUN: ods-opt %t.mlirbc --canonicalize --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s
// RUN: ods-opt --emit-bytecode --emit-bytecode-version=1 < %s | ods-opt --split-input-file --canonicalize --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s
// RUN: odsc run %t.mlirbc | grep -x 42
// RUN: odsc run %t.mlirbc --interpret | grep -x 42
// RUN: odsc build %t.mlirbc -o %t.ll && grep -q 'define.*answer' %t.ll
// RUN: toyc %t.mlirbc -emit=mlir 2>&1 | grep 'func.func @answer'
// RUN: python -c 'import odsc, sys; assert odsc.compile(sys.stdin.buffer.read()).answer() == 42' < %t.mlirbc
// RUN: not ods-opt %s --emit-bytecode --emit-bytecode-version=7 2>&1 | filecheck %s --check-prefix=VERSION
// RUN: not ods-opt %s --emit-bytecode-version=5 2>&1 | filecheck %s --check-prefix=TEXT
// RUN: not odsgen --dump-json %t.mlirbc 2>&1 | grep error

// CHECK: arith.constant 42 : i32
// CHECK-NEXT: return {{.*}} loc("model.py":7:3)
func.func @answer() -> i32 {
  %0 = arith.constant 21 : i32
  %1 = arith.addi %0, %0 : i32
  return %1 : i32 loc("model.py":7:3)
}

// VERSION: error: unsupported version requested 7, must be in range [0, 6]
// TEXT: error: bytecode version while not emitting bytecode
