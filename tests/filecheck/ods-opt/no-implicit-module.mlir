// RUN: ods-opt %s --no-implicit-module --verify-roundtrip --pass-pipeline='func.func(cse)' | filecheck %s
// RUN: ods-opt %s --no-implicit-module --emit-bytecode | ods-opt --no-implicit-module --canonicalize | filecheck %s
// RUN: not ods-opt %s --no-implicit-module --pass-pipeline='builtin.module(cse)' 2>&1 | filecheck %s --check-prefix=ANCHOR
// RUN: cat %s %s | not ods-opt --no-implicit-module 2>&1 | filecheck %s --check-prefix=TWO

// CHECK-NOT:  module
// CHECK:      func.func @f() {
// CHECK-NEXT:   return
func.func @f() {
  %0 = arith.constant 1 : i8
  return
}

// ANCHOR: error: can't run 'builtin.module' pass manager on 'func.func' op
// TWO: <stdin>:0:0: error: source must contain a single top-level operation, found: 2
