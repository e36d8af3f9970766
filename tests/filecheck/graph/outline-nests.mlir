// RUN: ods-opt %s --stablehlo-compile | filecheck %s

// CHECK-LABEL: @layers
// CHECK: call @nest_0(%[[HIDDEN:.*]], %arg0, %arg1)
// CHECK: call @nest_0(%arg3, %[[HIDDEN]], %arg2)
// CHECK: func.func private @nest_0
// CHECK-NOT: func.func
func.func @layers(%x: tensor<4x4xf32>, %v: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = stablehlo.dot_general %x, %v, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}
