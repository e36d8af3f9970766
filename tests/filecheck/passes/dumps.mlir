// RUN: ods-opt %s --cse --symbol-dce --cse --mlir-print-ir-before=symbol-dce --mlir-print-ir-after=sccp,cse 2>&1 >/dev/null | grep Dump | filecheck %s --check-prefix=NAMED
// RUN: ods-opt %s --cse --cse --strip-debuginfo --mlir-print-ir-after-all --mlir-print-ir-after-change 2>&1 >/dev/null | grep Dump | filecheck %s --check-prefix=CHANGED
// RUN: (ods-opt %s --mlir-print-ir-after=cse,csse; test $? = 2) 2>&1 | filecheck %s --check-prefix=UNKNOWN
// RUN: ods-opt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s --check-prefix=STRIPPED

func.func @f(%x: i8 loc("x")) {
  %0 = arith.constant 1 : i8 loc("one")
  return
}

// NAMED:      IR Dump After CSE (cse)
// NAMED-NEXT: IR Dump Before SymbolDCE (symbol-dce)
// NAMED-NEXT: IR Dump After CSE (cse)
// NAMED-NOT:  Dump

// CHANGED:      IR Dump After CSE (cse)
// CHANGED-NEXT: IR Dump After StripDebugInfo (strip-debuginfo)

// UNKNOWN: there is no pass 'csse'; did you mean 'cse'?

// STRIPPED:      func.func @f(%arg0: i8 loc(unknown)) {
// STRIPPED-NEXT:   arith.constant 1 : i8 loc(unknown)
// STRIPPED-NEXT:   return loc(unknown)
// STRIPPED-NEXT: } loc(unknown)
// STRIPPED-NEXT: } loc(unknown)
