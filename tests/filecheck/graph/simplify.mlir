// RUN: ods-opt %s --stablehlo-simplify | filecheck %s

// CHECK-LABEL: @folds
// CHECK-NEXT: stablehlo.constant dense<[3, 5, 7]> : tensor<3xi32>
// CHECK-NEXT: return
func.func @folds() -> tensor<3xi32> {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.broadcast_in_dim %three, dims = [] : (tensor<i32>) -> tensor<3xi32>
  %1 = stablehlo.iota dim = 0 : tensor<3xi32>
  %2 = stablehlo.add %1, %1 : tensor<3xi32>
  %3 = stablehlo.add %0, %2 : tensor<3xi32>
  return %3 : tensor<3xi32>
}

// CHECK-LABEL: @does_not_grow_constants
// CHECK: stablehlo.broadcast_in_dim
func.func @does_not_grow_constants() -> tensor<1000x2xi32> {
  %row = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %0 = stablehlo.broadcast_in_dim %row, dims = [1] : (tensor<2xi32>) -> tensor<1000x2xi32>
  return %0 : tensor<1000x2xi32>
}

// Adding 0.0 turns -0.0 into 0.0, so it stays.
// CHECK-LABEL: @neutral_elements
// CHECK-NEXT: %[[ZERO:.*]] = stablehlo.constant dense<0.000000e+00>
// CHECK-NEXT: %[[SUM:.*]] = stablehlo.add %arg0, %[[ZERO]]
// CHECK-NEXT: return %[[SUM]]
func.func @neutral_elements(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<2xf32>
  %minus_zero = stablehlo.constant dense<-0.0> : tensor<2xf32>
  %0 = stablehlo.multiply %one, %x : tensor<2xf32>
  %1 = stablehlo.add %0, %minus_zero : tensor<2xf32>
  %2 = stablehlo.subtract %1, %zero : tensor<2xf32>
  %3 = stablehlo.add %2, %zero : tensor<2xf32>
  return %3 : tensor<2xf32>
}

// CHECK-LABEL: @views
// CHECK-NEXT: %0 = stablehlo.transpose %arg0, dims = [2, 1, 0]
// CHECK-NEXT: return %0
func.func @views(%x: tensor<2x3x4xf32>) -> tensor<4x3x2xf32> {
  %0 = stablehlo.reshape %x : (tensor<2x3x4xf32>) -> tensor<24xf32>
  %1 = stablehlo.reshape %0 : (tensor<24xf32>) -> tensor<2x3x4xf32>
  %2 = stablehlo.transpose %1, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %3 = stablehlo.transpose %2, dims = [1, 0, 2] : (tensor<3x4x2xf32>) -> tensor<4x3x2xf32>
  return %3 : tensor<4x3x2xf32>
}

// CHECK-LABEL: @transposes_around_a_product
// CHECK-NEXT: %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [0] x [0]
// CHECK-NEXT: return %0
func.func @transposes_around_a_product(%a: tensor<3x2xf32>, %b: tensor<3x4xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.dot_general %0, %b, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<2x4xf32>) -> tensor<4x2xf32>
  return %2 : tensor<4x2xf32>
}

// CHECK-LABEL: @transposes_around_a_convolution
// CHECK-NEXT: %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[0, i, o]->[f, b, 0]
// CHECK-NEXT: return %0
func.func @transposes_around_a_convolution(%x: tensor<2x3x8xf32>, %w: tensor<2x3x5xf32>) -> tensor<5x2x7xf32> {
  %0 = stablehlo.transpose %x, dims = [0, 2, 1] : (tensor<2x3x8xf32>) -> tensor<2x8x3xf32>
  %1 = stablehlo.convolution(%0, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
      {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x3xf32>, tensor<2x3x5xf32>) -> tensor<2x7x5xf32>
  %2 = stablehlo.transpose %1, dims = [2, 0, 1] : (tensor<2x7x5xf32>) -> tensor<5x2x7xf32>
  return %2 : tensor<5x2x7xf32>
}

// An index that is out of range picks the last branch.
// CHECK-LABEL: @known_branch
// CHECK-NEXT: return %arg1
func.func @known_branch(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %index = stablehlo.constant dense<-2> : tensor<i32>
  %0 = "stablehlo.case"(%index) ({ stablehlo.return %x : tensor<f32> }, { stablehlo.return %y : tensor<f32> })
      : (tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}
