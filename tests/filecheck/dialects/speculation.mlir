// RUN: ods-opt %s --loop-invariant-code-motion | filecheck %s

// Only what cannot trap leaves a loop that may never run.
func.func private @use(i32, i32, i32, i32, index, index)
func.func @f(%a: i32, %b: i32, %n: index, %m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %minus_one = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  scf.for %i = %c0 to %n step %n {
    %0 = arith.remsi %a, %b : i32
    %1 = arith.divsi %a, %minus_one : i32
    %2 = arith.divui %a, %minus_one : i32
    %3 = arith.floordivsi %a, %three : i32
    %4 = memref.dim %m, %c0 : memref<?xf32>
    %5 = memref.dim %m, %n : memref<?xf32>
    func.call @use(%0, %1, %2, %3, %4, %5) : (i32, i32, i32, i32, index, index) -> ()
  }
  return
}
// CHECK:      arith.divui
// CHECK-NEXT: arith.floordivsi
// CHECK-NEXT: memref.dim %arg3, %c0
// CHECK-NEXT: scf.for
// CHECK-NEXT:   arith.remsi
// CHECK-NEXT:   arith.divsi
// CHECK-NEXT:   memref.dim %arg3, %arg2
