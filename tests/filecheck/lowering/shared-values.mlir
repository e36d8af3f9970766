// RUN: ods-opt %s --lower-affine | filecheck %s
// RUN: ods-opt %s --convert-to-llvm | filecheck %s --check-prefix LLVM

// A subscript is computed once in a block, and again in a block that the first does not dominate.
// CHECK-LABEL: @subscripts
// CHECK: scf.if
// CHECK: %[[FIRST:.*]] = arith.muli %arg1
// CHECK-NEXT: memref.load %arg0[%[[FIRST]]]
// CHECK-NEXT: %[[NEXT:.*]] = arith.addi %[[FIRST]]
// CHECK-NEXT: memref.store %{{.*}}, %arg0[%[[NEXT]]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[AGAIN:.*]] = arith.muli %arg1
// CHECK-NEXT: memref.load %arg0[%[[AGAIN]]]
func.func @subscripts(%a: memref<?xf32>, %i: index, %is_wanted: i1) -> f32 {
  scf.if %is_wanted {
    %x = affine.load %a[%i * 3] : memref<?xf32>
    affine.store %x, %a[%i * 3 + 1] : memref<?xf32>
  }
  %y = affine.load %a[%i * 3] : memref<?xf32>
  return %y : f32
}

// Only a descriptor that is needed whole gets built.
// LLVM-LABEL: @views
// LLVM-NOT: llvm.insertvalue
// LLVM: llvm.store
// LLVM-COUNT-5: llvm.insertvalue
// LLVM-NEXT: llvm.return
func.func @views(%a: memref<8xf32>, %i: index, %x: f32) -> memref<2xf32, strided<[1], offset: 4>> {
  %half = memref.subview %a[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  memref.store %x, %half[%i] : memref<4xf32, strided<[1], offset: 4>>
  %quarter = memref.subview %half[0] [2] [1] : memref<4xf32, strided<[1], offset: 4>> to memref<2xf32, strided<[1], offset: 4>>
  return %quarter : memref<2xf32, strided<[1], offset: 4>>
}
