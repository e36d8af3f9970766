// RUN: ods-opt %s --stablehlo-decompose | filecheck %s
// RUN: not ods-opt %s --stablehlo-to-affine 2>&1 | filecheck %s --check-prefix=EARLY

// CHECK-LABEL: @padded_convolution_of_halves
// CHECK: %[[PADDED:.*]] = stablehlo.pad {{.*}} low = [0, 1, 0], high = [0, 2, 0], interior = [0, 1, 0]
// CHECK: %[[SUM:.*]] = stablehlo.convolution(%[[PADDED]], {{.*}} window = {} {{.*}} -> tensor<1x9x1xf32>
// CHECK: stablehlo.convert %[[SUM]] : (tensor<1x9x1xf32>) -> tensor<1x9x1xf16>
// EARLY: error: 'stablehlo.convolution' op cannot be lowered with padding; run stablehlo-decompose first
func.func @padded_convolution_of_halves(%x: tensor<1x4x1xf16>, %w: tensor<2x1x1xf16>) -> tensor<1x9x1xf16> {
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
      window = {pad = [[1, 2]], lhs_dilate = [2]} {batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x4x1xf16>, tensor<2x1x1xf16>) -> tensor<1x9x1xf16>
  return %0 : tensor<1x9x1xf16>
}

// CHECK-LABEL: @sum_of_halves
// CHECK: applies stablehlo.add across dimensions = [0] : (tensor<999xf32>, tensor<f32>) -> tensor<f32>
func.func @sum_of_halves(%x: tensor<999xbf16>, %zero: tensor<bf16>) -> tensor<bf16> {
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0]
      : (tensor<999xbf16>, tensor<bf16>) -> tensor<bf16>
  return %0 : tensor<bf16>
}
