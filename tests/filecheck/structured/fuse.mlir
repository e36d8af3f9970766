// RUN: ods-opt %s --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops | filecheck %s

// CHECK-LABEL: @one_loop
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<4x8xf32>, tensor<4xf32>)
// CHECK: math.exp
// CHECK-NEXT: arith.addf
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @one_loop(%x: tensor<4x8xf32>, %bias: tensor<4xf32>) -> tensor<8x4xf32> {
  %empty = tensor.empty() : tensor<8x4xf32>
  %powers = math.exp %x : tensor<4x8xf32>
  %turned = linalg.transpose ins(%powers : tensor<4x8xf32>) outs(%empty : tensor<8x4xf32>) permutation = [1, 0]
  %rows = linalg.broadcast ins(%bias : tensor<4xf32>) outs(%empty : tensor<8x4xf32>) dimensions = [0]
  %sum = arith.addf %turned, %rows : tensor<8x4xf32>
  return %sum : tensor<8x4xf32>
}

// A product reads each element many times, so the work is done before it.
// CHECK-LABEL: @not_repeated
// CHECK: %[[POWERS:.*]] = linalg.generic
// CHECK: math.exp
// CHECK: linalg.matmul ins(%[[POWERS]], %arg0
func.func @not_repeated(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %powers = math.exp %x : tensor<8x8xf32>
  %y = linalg.matmul ins(%powers, %x : tensor<8x8xf32>, tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}

// CHECK-LABEL: @through_a_slice
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<8xf32>)
// CHECK: math.exp
// CHECK-NEXT: arith.negf
func.func @through_a_slice(%x: tensor<8xf32>) -> tensor<3xf32> {
  %powers = math.exp %x : tensor<8xf32>
  %some = tensor.extract_slice %powers[1] [3] [2] : tensor<8xf32> to tensor<3xf32>
  %y = arith.negf %some : tensor<3xf32>
  return %y : tensor<3xf32>
}

// The halves share no element, so each is computed where it is read.
// CHECK-LABEL: @halves
// CHECK: linalg.generic
// CHECK-COUNT-2: math.exp
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @halves(%x: tensor<4x16xf32>) -> tensor<4x8xf32> {
  %wide = tensor.empty() : tensor<4x16xf32>
  %0 = linalg.exp ins(%x : tensor<4x16xf32>) outs(%wide : tensor<4x16xf32>) -> tensor<4x16xf32>
  %low = tensor.extract_slice %0[0, 0] [4, 8] [1, 1] : tensor<4x16xf32> to tensor<4x8xf32>
  %high = tensor.extract_slice %0[0, 8] [4, 8] [1, 1] : tensor<4x16xf32> to tensor<4x8xf32>
  %narrow = tensor.empty() : tensor<4x8xf32>
  %1 = linalg.mul ins(%low, %high : tensor<4x8xf32>, tensor<4x8xf32>) outs(%narrow : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}
