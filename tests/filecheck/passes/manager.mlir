// RUN: ods-opt %s -p 'builtin.module(func.func(cse), symbol-dce)' --mlir-print-ir-after-all --mlir-timing 2>&1 >/dev/null \
// RUN:   | filecheck %s
// RUN: not ods-opt %s --load %S/Inputs/careless.py --cse --drop-returns --cse 2>&1 | filecheck %s --check-prefix=FAULT
// RUN: mkdir -p %t/ods_hooks && cp %S/Inputs/careless.py %t/ods_hooks
// RUN: PYTHONPATH=%t:$PYTHONPATH not ods-opt %s --drop-returns 2>&1 | filecheck %s --check-prefix=FAULT
// RUN: (ods-opt %s --canonicalise 2>&1; echo "status $?") | filecheck %s --check-prefix=TYPO

// A nested pipeline reaches one level down.
// CHECK:      // -----// IR Dump After CSE (cse) //----- //
// CHECK-NEXT: func.func @outer
// CHECK-NOT:  arith.constant
// CHECK:      // -----// IR Dump After SymbolDCE (symbol-dce) //----- //
// CHECK:      func.func @inner
// CHECK-NEXT: arith.constant
// CHECK:      Execution time report
// CHECK:      %)  cse
// CHECK-NEXT: %)  symbol-dce

// FAULT: manager.mlir:{{.*}}: error:
// FAULT: note: the IR became invalid in pass 'drop-returns'

// TYPO: unknown option '--canonicalise'; did you mean '--canonicalize'?
// TYPO: status 2
func.func @outer() {
  %0 = arith.constant 0 : i32
  return
}
module {
  func.func @inner() {
    %0 = arith.constant 0 : i32
    return
  }
}
