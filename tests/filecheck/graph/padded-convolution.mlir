// RUN: ods-opt %s --stablehlo-compile --assume-disjoint-arguments \
// RUN:   --affine-optimize="target=x86_64-linux-gnu cpu=avx2" | filecheck %s

// CHECK-NOT: memref<10x10x32xf32>
// CHECK: vector.fma
// CHECK-NOT: memref<10x10x32xf32>
func.func @depthwise(%x: tensor<1x8x8x32xf32>, %w: tensor<3x3x1x32xf32>) -> tensor<1x8x8x32xf32> {
  %y = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
    window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 32 : i64}
    : (tensor<1x8x8x32xf32>, tensor<3x3x1x32xf32>) -> tensor<1x8x8x32xf32>
  return %y : tensor<1x8x8x32xf32>
}
