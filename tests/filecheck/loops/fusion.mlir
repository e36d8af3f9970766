// RUN: ods-opt %s --assume-disjoint-arguments --affine-loop-fusion --affine-scalrep | filecheck %s

// CHECK-LABEL: @producer_and_consumer
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8 {
// CHECK-NEXT:   %[[X:.*]] = affine.load %arg0[%[[I]]]
// CHECK-NEXT:   %[[SQUARE:.*]] = arith.muli %[[X]], %[[X]]
// CHECK-NEXT:   %[[SUM:.*]] = arith.addi %[[SQUARE]], %[[X]]
// CHECK-NEXT:   affine.store %[[SUM]], %arg1[%[[I]]]
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @producer_and_consumer(%a: memref<8xi32>, %b: memref<8xi32>) {
  %squares = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    %square = arith.muli %x, %x : i32
    affine.store %square, %squares[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %square = affine.load %squares[%i] : memref<8xi32>
    %x = affine.load %a[%i] : memref<8xi32>
    %sum = arith.addi %square, %x : i32
    affine.store %sum, %b[%i] : memref<8xi32>
  }
  memref.dealloc %squares : memref<8xi32>
  return
}

// The second loop reads what the first has not yet written.
// CHECK-LABEL: @reads_ahead
// CHECK-COUNT-2: affine.for
func.func @reads_ahead(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[7 - %i] : memref<8xi32>
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @overwritten_in_between
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @overwritten_in_between(%a: memref<8xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  affine.store %x, %a[0] : memref<8xi32>
  memref.store %y, %a[%i] : memref<8xi32>
  %z = affine.load %a[0] : memref<8xi32>
  return %z : i32
}
