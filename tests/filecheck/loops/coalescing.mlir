// RUN: ods-opt %s --assume-disjoint-arguments --affine-loop-coalescing | filecheck %s

// CHECK-LABEL: @elementwise
// CHECK-COUNT-2: memref.collapse_shape {{.*}} into memref<10752xf32>
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 10752 {
// CHECK-NEXT: affine.load %{{.*}}[%[[I]]]
// CHECK-NEXT: affine.store %{{.*}}[%[[I]]]
func.func @elementwise(%a: memref<64x56x3xf32>, %b: memref<64x56x3xf32>) {
  affine.for %i = 0 to 64 { affine.for %j = 0 to 56 { affine.for %k = 0 to 3 {
    %x = affine.load %a[%i, %j, %k] : memref<64x56x3xf32>
    affine.store %x, %b[%i, %j, %k] : memref<64x56x3xf32>
  } } }
  return
}

// The bias starts again in each row, so only the outer two merge. The outermost may have any extent.
// CHECK-LABEL: @broadcast
// CHECK: memref<?x56x3xf32> into memref<?x3xf32>
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.for %{{.*}} = 0 to 3 {
// CHECK-NEXT: affine.load
func.func @broadcast(%bias: memref<3xf32>, %b: memref<?x56x3xf32>, %n: index) {
  affine.for %i = 0 to %n { affine.for %j = 0 to 56 { affine.for %k = 0 to 3 {
    %x = affine.load %bias[%k] : memref<3xf32>
    affine.store %x, %b[%i, %j, %k] : memref<?x56x3xf32>
  } } }
  return
}

// CHECK-LABEL: @window
// CHECK-NEXT: memref<8x3xf32> into memref<24xf32>
// CHECK-NEXT: affine.for %[[X:.*]] = 0 to 6 {
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to 9 {
// CHECK-NEXT: affine.load %{{.*}}[%[[X]] * 3 + %[[K]]]
func.func @window(%a: memref<8x3xf32>, %sums: memref<6xf32>) {
  affine.for %x = 0 to 6 { affine.for %v = 0 to 3 { affine.for %c = 0 to 3 {
    %term = affine.load %a[%x + %v, %c] : memref<8x3xf32>
    %old = affine.load %sums[%x] : memref<6xf32>
    %new = arith.addf %old, %term : f32
    affine.store %new, %sums[%x] : memref<6xf32>
  } } }
  return
}

// Part of each row; rows that depend on each other; an induction variable that is a value too.
// CHECK-LABEL: @left_alone
// CHECK-NOT: collapse_shape
// CHECK-COUNT-6: affine.for
func.func @left_alone(%a: memref<9x8xindex>, %x: index) {
  affine.for %i = 0 to 9 { affine.for %j = 0 to 7 {
    affine.store %x, %a[%i, %j] : memref<9x8xindex>
  } }
  affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
    %above = affine.load %a[%i, %j] : memref<9x8xindex>
    affine.store %above, %a[%i + 1, %j] : memref<9x8xindex>
  } }
  affine.for %i = 0 to 9 { affine.for %j = 0 to 8 {
    affine.store %j, %a[%i, %j] : memref<9x8xindex>
  } }
  return
}
