// RUN: ods-opt %s --linalg-compile --assume-disjoint-arguments -o %t
// RUN: ods-opt %t --affine-optimize="target=x86_64-linux-gnu cpu=avx2" | filecheck %s --check-prefixes=CHECK,AVX2
// RUN: ods-opt %t --affine-optimize="target=x86_64-linux-gnu cpu=avx512" | filecheck %s --check-prefixes=CHECK,AVX512
// RUN: ods-opt %t --affine-optimize="target=aarch64-linux-gnu" | filecheck %s --check-prefixes=CHECK,NEON

// No padded buffer is made, and the result is stored once, after its activation.
// CHECK-NOT: memref<1x10x10x32xf32>
// CHECK-LABEL: func.func private @nest_0
// CHECK-NOT: memref.alloc
// CHECK-NOT: store
// AVX2: affine.for {{.*}} = 0 to 3 iter_args{{.*}} -> (vector<8xf32>,
// AVX512: affine.for {{.*}} = 0 to 3 iter_args{{.*}} -> (vector<16xf32>,
// NEON: affine.for {{.*}} = 0 to 3 iter_args{{.*}} -> (vector<4xf32>,
// CHECK-NOT: store
// CHECK-COUNT-8: arith.maximumf
// CHECK-COUNT-8: vector.store
// CHECK-NOT: affine.for
func.func @depthwise(%x: tensor<1x8x8x32xf32>, %w: tensor<3x3x32xf32>) -> tensor<1x8x8x32xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %i: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x8x32xf32> to tensor<1x10x10x32xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x8x8x32xf32>
  %sum = linalg.depthwise_conv_2d_nhwc_hwc ins(%padded, %w : tensor<1x10x10x32xf32>, tensor<3x3x32xf32>)
    outs(%zeros : tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
  %relu = arith.maximumf %sum, %zeros : tensor<1x8x8x32xf32>
  return %relu : tensor<1x8x8x32xf32>
}

// The activation of one layer stays in its register tile, though the next pads it. Both layers are one function.
// CHECK-LABEL: func.func private @nest_1
// CHECK-NOT: memref<1x10x10x32xf32>
// CHECK-NOT: vector.load %arg2
// CHECK: vector.fma
// CHECK-NOT: store
// CHECK: arith.maximumf
// CHECK-NOT: affine.for
// CHECK-NOT: func.func
func.func @two_convolutions(%x: tensor<1x8x8x32xf32>, %w: tensor<3x3x32x32xf32>) -> tensor<1x8x8x32xf32> {
  %hidden = call @convolution(%x, %w) : (tensor<1x8x8x32xf32>, tensor<3x3x32x32xf32>) -> tensor<1x8x8x32xf32>
  %y = call @convolution(%hidden, %w) : (tensor<1x8x8x32xf32>, tensor<3x3x32x32xf32>) -> tensor<1x8x8x32xf32>
  return %y : tensor<1x8x8x32xf32>
}

func.func private @convolution(%x: tensor<1x8x8x32xf32>, %w: tensor<3x3x32x32xf32>) -> tensor<1x8x8x32xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %i: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x8x8x32xf32> to tensor<1x10x10x32xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x8x8x32xf32>
  %sum = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : tensor<1x10x10x32xf32>, tensor<3x3x32x32xf32>)
    outs(%zeros : tensor<1x8x8x32xf32>) -> tensor<1x8x8x32xf32>
  %relu = arith.maximumf %sum, %zeros : tensor<1x8x8x32xf32>
  return %relu : tensor<1x8x8x32xf32>
}
