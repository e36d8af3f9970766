// RUN: ods-opt %s --stablehlo-to-affine | filecheck %s

// The product is stored transposed. It is turned back by itself, so that the nest after it reads rows.
// CHECK-LABEL: @few_rows
// CHECK: memref.alloc() {{.*}} : memref<96x4xf32>
// CHECK: arith.mulf
// CHECK: %[[TERM:.*]] = affine.load {{.*}} : memref<96x4xf32>
// CHECK-NEXT: affine.store %[[TERM]], {{.*}} : memref<4x96xf32>
// CHECK-NOT: memref.copy
// CHECK: math.tanh
func.func @few_rows(%x: tensor<4x64xf32>, %w: tensor<96x64xf32>) -> tensor<4x96xf32> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [1] : (tensor<4x64xf32>, tensor<96x64xf32>) -> tensor<4x96xf32>
  %1 = stablehlo.tanh %0 : tensor<4x96xf32>
  return %1 : tensor<4x96xf32>
}

// CHECK-LABEL: @many_rows
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @many_rows(%x: tensor<48x64xf32>, %w: tensor<96x64xf32>) -> tensor<48x96xf32> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [1] : (tensor<48x64xf32>, tensor<96x64xf32>) -> tensor<48x96xf32>
  return %0 : tensor<48x96xf32>
}

// CHECK-LABEL: @reused_weights
// CHECK: %[[WEIGHT:.*]] = affine.load %arg1[%[[K:.*]], %[[N:.*]]] : memref<512x512xf32>
// CHECK-NEXT: affine.store %[[WEIGHT]], %[[TURNED:.*]][%[[N]], %[[K]]]
// CHECK: scf.while
// CHECK: affine.load %[[TURNED]][
func.func @reused_weights(%x: tensor<16x512xf32>, %w: tensor<512x512xf32>, %flag: tensor<i1>) -> tensor<16x512xf32> {
  %0:2 = stablehlo.while(%y = %x, %same = %w) : tensor<16x512xf32>, tensor<512x512xf32>
  cond {
    stablehlo.return %flag : tensor<i1>
  } do {
    %1 = stablehlo.dot_general %y, %same, contracting_dims = [1] x [0] : (tensor<16x512xf32>, tensor<512x512xf32>) -> tensor<16x512xf32>
    stablehlo.return %1, %same : tensor<16x512xf32>, tensor<512x512xf32>
  }
  return %0#0 : tensor<16x512xf32>
}

// CHECK-LABEL: @changing_weights
// CHECK-NOT: memref<512x16xf32>
// CHECK: return
func.func @changing_weights(%x: tensor<16x512xf32>, %w: tensor<512x512xf32>, %flag: tensor<i1>) -> tensor<16x512xf32> {
  %0:2 = stablehlo.while(%y = %x, %old = %w) : tensor<16x512xf32>, tensor<512x512xf32>
  cond {
    stablehlo.return %flag : tensor<i1>
  } do {
    %1 = stablehlo.dot_general %y, %old, contracting_dims = [1] x [0] : (tensor<16x512xf32>, tensor<512x512xf32>) -> tensor<16x512xf32>
    %new = stablehlo.negate %old : tensor<512x512xf32>
    stablehlo.return %1, %new : tensor<16x512xf32>, tensor<512x512xf32>
  }
  return %0#0 : tensor<16x512xf32>
}
