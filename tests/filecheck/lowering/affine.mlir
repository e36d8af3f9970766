// RUN: ods-opt %s --lower-affine --cse | filecheck %s

// CHECK-LABEL: func.func @bounds
func.func @bounds(%n: index, %a: memref<?xf32>, %x: f32) {
  // CHECK: %[[LOW:.*]] = arith.maxsi
  // CHECK: %[[HIGH:.*]] = arith.minsi %arg0, %c100
  // CHECK: scf.for %[[I:.*]] = %[[LOW]] to %[[HIGH]] step %c4
  affine.for %i = max affine_map<()[n] -> (0, n - 8)>()[%n] to min affine_map<()[n] -> (n, 100)>()[%n] step 4 {
    // CHECK: %[[AT:.*]] = arith.muli %[[I]], %c3 overflow<nsw>
    // CHECK: memref.store %arg2, %arg1[%[[AT]]]
    affine.store %x, %a[%i * 3] : memref<?xf32>
    // CHECK: memref.prefetch %arg1[%[[I]]], read, locality<2>, data
    affine.prefetch %a[%i], read, locality<2>, data : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func.func @powers_of_two
func.func @powers_of_two(%i: index) -> (index, index) {
  // CHECK: arith.shrsi %arg0, %c3
  %quotient = affine.apply affine_map<(i) -> (i floordiv 8)>(%i)
  // CHECK: arith.andi %arg0, %c7
  %remainder = affine.apply affine_map<(i) -> (i mod 8)>(%i)
  return %quotient, %remainder : index, index
}
