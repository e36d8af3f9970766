// RUN: ods-opt %s --lower-affine | filecheck %s
// RUN: ods-opt %s --convert-to-llvm | filecheck %s --check-prefix=LLVM

// A division is unsigned only where its dividend can neither be negative nor overflow.
// CHECK-LABEL: @divisions
// CHECK: arith.divui
// CHECK: arith.remui
// CHECK: memref.load
// CHECK: arith.floordivsi
// CHECK: memref.load
// CHECK: arith.floordivsi
// CHECK: memref.load
// CHECK: arith.floordivsi
// CHECK: arith.remsi
func.func @divisions(%a: memref<9x9xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %0 = affine.load %a[(%i * 6 + 1) floordiv 7, (%i * 6 + 1) mod 7] : memref<9x9xf32>
    %1 = affine.load %a[(%i - 1) floordiv 7 + 1, 0] : memref<9x9xf32>
    %2 = affine.load %a[(%i + symbol(%n)) floordiv 7, 0] : memref<9x9xf32>
  }
  affine.for %i = -3 to 8 {
    %0 = affine.load %a[%i floordiv 7 + 1, %i mod 7] : memref<9x9xf32>
  }
  return
}

// Neighbours that lie in one row share its quotient and the start of their remainders.
// CHECK-LABEL: @neighbours
// CHECK: %[[ROW:.*]] = arith.divui
// CHECK-NEXT: %[[COLUMN:.*]] = arith.remui
// CHECK-NEXT: memref.load %arg0[%[[ROW]], %[[COLUMN]]]
// CHECK-NEXT: %[[NEXT:.*]] = arith.addi %[[COLUMN]], %c1
// CHECK-NEXT: memref.load %arg0[%[[ROW]], %[[NEXT]]]
func.func @neighbours(%a: memref<9x14xf32>) {
  affine.for %i = 0 to 8 {
    %0 = affine.load %a[(%i * 6) floordiv 14, (%i * 6) mod 14] : memref<9x14xf32>
    %1 = affine.load %a[(%i * 6 + 1) floordiv 14, (%i * 6 + 1) mod 14] : memref<9x14xf32>
  }
  return
}

// The vectors of a tile share one address, which may itself lie outside.
// LLVM-LABEL: @tile
// LLVM: %[[BASE:.*]] = llvm.getelementptr %{{.*}}[%[[I:.*]], %[[J:.*]]] : {{.*}}, !llvm.array<64 x f32>
// LLVM-NEXT: %[[FIRST:.*]] = llvm.getelementptr %[[BASE]][16] : {{.*}}, f32
// LLVM-NEXT: llvm.load %[[FIRST]]
// LLVM-NEXT: %[[SECOND:.*]] = llvm.getelementptr %[[BASE]][112] : {{.*}}, f32
// LLVM-NEXT: llvm.store %{{.*}}, %[[SECOND]]
func.func @tile(%a: memref<8x64xf32>, %i: index, %j: index) {
  %0 = affine.vector_load %a[%i, %j + 16] : memref<8x64xf32>, vector<16xf32>
  affine.vector_store %0, %a[%i + 2, %j - 16] : memref<8x64xf32>, vector<16xf32>
  return
}
