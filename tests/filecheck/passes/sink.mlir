// RUN: ods-opt %s --control-flow-sink | filecheck %s

// CHECK-LABEL: @conditional
// CHECK-NEXT:  arith.muli
// CHECK-NEXT:  memref.load
// CHECK-NEXT:  scf.if
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    arith.subi
func.func @conditional(%condition: i1, %x: i32, %buffer: memref<i32>) -> i32 {
  %in_one = arith.addi %x, %x : i32
  %in_both = arith.muli %x, %x : i32
  %read = memref.load %buffer[] : memref<i32>
  %0 = scf.if %condition -> i32 {
    %1 = arith.subi %in_one, %in_both : i32
    %2 = arith.xori %1, %read : i32
    scf.yield %2 : i32
  } else {
    scf.yield %in_both : i32
  }
  return %0 : i32
}

// CHECK-LABEL: @loop
// CHECK-NEXT:  arith.addi
// CHECK-NEXT:  scf.for
func.func @loop(%n: index, %x: i32, %buffer: memref<i32>) {
  %0 = arith.addi %x, %x : i32
  scf.for %i = %n to %n step %n {
    memref.store %0, %buffer[] : memref<i32>
  }
  return
}
