// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @int_identities(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %ones = arith.constant -1 : i32
  %0 = arith.addi %c0, %x : i32
  %1 = arith.muli %x, %c0 : i32
  %2 = arith.subi %x, %x : i32
  %3 = arith.divsi %x, %c1 : i32
  %4 = arith.andi %x, %ones : i32
  %d = arith.subi %x, %y : i32
  %5 = arith.addi %d, %y : i32
  %n = arith.xori %x, %ones : i32
  %6 = arith.ori %x, %n : i32
  %7 = arith.remui %x, %c1 : i32
  %8 = arith.maxui %x, %ones : i32
  %m = arith.muli %y, %ones : i32
  %9 = arith.addi %x, %m : i32
  %10 = arith.subi %d, %x : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}
// CHECK-LABEL: @int_identities(
// CHECK-NEXT:   %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:   %c-1_i32 = arith.constant -1 : i32
// CHECK-NEXT:   %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT:   %1 = arith.subi %c0_i32, %arg1 : i32
// CHECK-NEXT:   return %arg0, %c0_i32, %c0_i32, %arg0, %arg0, %arg0, %c-1_i32, %c0_i32, %c-1_i32, %0, %1 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
// CHECK-NEXT: }

// -----

func.func @chains(%x: index) -> (index, index, index, index) {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %a = arith.addi %x, %c3 : index
  %0 = arith.addi %a, %c5 : index
  %1 = arith.subi %c5, %a : index
  %s = arith.subi %c3, %x : index
  %2 = arith.subi %c5, %s : index
  %m = arith.muli %c3, %x : index
  %3 = arith.muli %m, %c5 : index
  return %0, %1, %2, %3 : index, index, index, index
}
// CHECK-LABEL: @chains(
// CHECK-NEXT:   %c15 = arith.constant 15 : index
// CHECK-NEXT:   %c2 = arith.constant 2 : index
// CHECK-NEXT:   %c8 = arith.constant 8 : index
// CHECK-NEXT:   %0 = arith.addi %arg0, %c8 : index
// CHECK-NEXT:   %1 = arith.subi %c2, %arg0 : index
// CHECK-NEXT:   %2 = arith.addi %arg0, %c2 : index
// CHECK-NEXT:   %3 = arith.muli %arg0, %c15 : index
// CHECK-NEXT:   return %0, %1, %2, %3 : index, index, index, index
// CHECK-NEXT: }

// -----

func.func @casts(%x: i8, %y: i8, %f: f16, %i: i32) -> (i32, i8, i16, index, i32, f16, i1, i32) {
  %a = arith.extsi %x : i8 to i16
  %0 = arith.extsi %a : i16 to i32
  %1 = arith.trunci %0 : i32 to i8
  %2 = arith.trunci %0 : i32 to i16
  %3 = arith.index_cast %0 : i32 to index
  %b = arith.extsi %y : i8 to i32
  %4 = arith.andi %0, %b : i32
  %w = arith.extf %f : f16 to f32
  %5 = arith.truncf %w : f32 to f16
  %6 = arith.cmpi eq, %0, %b : i32
  %j = arith.index_cast %i : i32 to index
  %7 = arith.index_cast %j : index to i32
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i8, i16, index, i32, f16, i1, i32
}
// CHECK-LABEL: @casts(
// CHECK-NEXT:   %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT:   %1 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT:   %2 = arith.index_cast %arg0 : i8 to index
// CHECK-NEXT:   %3 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT:   %4 = arith.extsi %3 : i8 to i32
// CHECK-NEXT:   %5 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT:   return %0, %arg0, %1, %2, %4, %arg2, %5, %arg3 : i32, i8, i16, index, i32, f16, i1, i32
// CHECK-NEXT: }

// -----

func.func @selects(%c: i1, %x: i32, %y: i32) -> (i32, i32, i1, i1, i32, i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n = arith.xori %c, %true : i1
  %0 = arith.select %n, %x, %y : i32
  %1 = arith.select %c, %c1, %c0 : i32
  %lt = arith.cmpi slt, %x, %y : i32
  %2 = arith.xori %lt, %true : i1
  %3 = arith.cmpi ult, %c1, %x : i32
  %eq = arith.cmpi eq, %x, %y : i32
  %4 = arith.select %eq, %x, %y : i32
  %5, %carry = arith.addui_extended %x, %y : i32, i1
  %6 = arith.select %c, %false, %true : i1
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i1, i1, i32, i32, i1
}
// CHECK-LABEL: @selects(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:   %0 = arith.select %arg0, %arg2, %arg1 : i32
// CHECK-NEXT:   %1 = arith.extui %arg0 : i1 to i32
// CHECK-NEXT:   %2 = arith.cmpi sge, %arg1, %arg2 : i32
// CHECK-NEXT:   %3 = arith.cmpi ugt, %arg1, %c1_i32 : i32
// CHECK-NEXT:   %4 = arith.addi %arg1, %arg2 : i32
// CHECK-NEXT:   %5 = arith.xori %arg0, %true : i1
// CHECK-NEXT:   return %0, %1, %2, %3, %arg2, %4, %5 : i32, i32, i1, i1, i32, i32, i1
// CHECK-NEXT: }

// -----

func.func @floats(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.addf %x, %negative_zero : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.mulf %one, %x : f32
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %4 = arith.divf %a, %b : f32
  %5 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// CHECK-LABEL: @floats(
// CHECK-NEXT:   %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:   %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT:   %1 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT:   %2 = arith.divf %arg0, %arg1 : f32
// CHECK-NEXT:   return %0, %arg0, %1, %arg0, %2, %cst : f32, f32, f32, f32, f32, f32
// CHECK-NEXT: }
