// RUN: ods-opt %s --keep-value-names --verify-roundtrip | filecheck %s
// RUN: ods-opt %s --keep-value-names | ods-opt | diff - <(ods-opt %s)
// RUN: ods-opt %s --keep-value-names --mlir-print-op-generic | ods-opt | diff - <(ods-opt %s)
// RUN: ods-opt %s --keep-value-names --canonicalize | filecheck %s --check-prefix=FOLDED
// RUN: ods-opt %s --keep-value-names --inline | filecheck %s --check-prefix=INLINED
// RUN: ods-opt %s --keep-value-names --convert-scf-to-cf --convert-to-llvm | filecheck %s --check-prefix=LOWERED
// RUN: ods-opt %s --keep-value-names --mlir-use-nameloc-as-prefix | filecheck %s --check-prefix=BOTH

// CHECK:      func.func @groups(%x: i32, %flag: i1)
// CHECK-NEXT:   %low, %high = arith.mului_extended %x, %x
// CHECK-NEXT:   %r:2 = scf.if %flag
// CHECK-NEXT:     %r = arith.subi %low, %high
// CHECK:        return %r#0, %r#1
// LOWERED:      llvm.func @groups(%x: i32, %flag: i1)
// LOWERED:        %low = llvm.trunc
// LOWERED-NEXT:   %high = llvm.trunc
// LOWERED:        %r = llvm.sub %low, %high
func.func @groups(%x: i32, %flag: i1) -> (i32, i32) {
  %low, %high = arith.mului_extended %x, %x : i32
  %r:2 = scf.if %flag -> (i32, i32) {
    %r = arith.subi %low, %high : i32
    scf.yield %r, %x : i32, i32
  } else {
    scf.yield %high, %low : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// What has no name keeps clear of the names that come later.
// CHECK:      func.func @unnamed
// CHECK-NEXT:   %c1_0 = arith.constant 1 : index
// CHECK-NEXT:   %1 = arith.addi %n, %n
// CHECK-NEXT:   %c1 = arith.constant 2 : index
// CHECK-NEXT:   %0 = arith.muli %c1, %c1
// BOTH:         %twice = arith.addi %n, %n
// BOTH:         %0 = arith.muli %c1, %c1
// FOLDED:     func.func @unnamed
// FOLDED-NEXT:  %0 = arith.constant 4 : index
// LOWERED:    llvm.func @unnamed(%n: i64)
// LOWERED:      %0 = llvm.mul %c1, %c1
func.func @unnamed(%n: index) -> index {
  arith.constant 1 : index
  arith.addi %n, %n : index loc("twice")
  %c1 = arith.constant 2 : index
  %0 = arith.muli %c1, %c1 : index loc("square")
  return %0 : index
}

func.func private @square(%v: i32) -> i32 {
  %squared = arith.muli %v, %v : i32
  %more = arith.addi %squared, %v : i32
  return %more : i32
}

// INLINED:      func.func @copies
// INLINED-NEXT:   %squared = arith.muli %x, %x
// INLINED-NEXT:   %more = arith.addi %squared, %x
// INLINED-NEXT:   %squared_0 = arith.muli %more, %more
func.func @copies(%x: i32) -> i32 {
  %a = call @square(%x) : (i32) -> i32
  %b = call @square(%a) : (i32) -> i32
  return %b : i32
}

// CHECK:      func.func @used_early
// CHECK:        cf.br ^bb3(%late : i32)
// CHECK:        %late = arith.addi
// CHECK:      ^bb3(%result: i32):
func.func @used_early(%x: i32) -> i32 {
  cf.br ^define
^use:
  cf.br ^end(%late : i32)
^define:
  %late = arith.addi %x, %x : i32
  cf.br ^use
^end(%result: i32):
  return %result : i32
}
