// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @buffers(%m: memref<4xf32>, %none: memref<0xf32>, %s: f32) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%s : f32) outs(%0 : memref<?xf32>)
  linalg.fill ins(%s : f32) outs(%none : memref<0xf32>)
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}
// CHECK-LABEL: @buffers(
// CHECK-NEXT:   linalg.fill ins(%arg2 : f32) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT:   return

// -----

func.func @unused_result(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.reciprocal ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
// CHECK-LABEL: @unused_result(
// CHECK-NOT:    linalg.exp
// CHECK:        linalg.reciprocal ins(%arg0 : tensor<4xf32>)

// -----

#same = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
func.func @identity(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?x?xf32>
  %1 = linalg.generic {indexing_maps = [#swap, #same], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: @identity(
// CHECK-NEXT:   %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
// CHECK:        return %arg0, %0

// -----

func.func @one_iteration(%m: memref<1x4xindex>) {
  linalg.map outs(%m : memref<1x4xindex>) (%y: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return
}
// CHECK-LABEL: @one_iteration(
// CHECK:        (%init: index) {
// CHECK-NEXT:     %0 = linalg.index 1 : index
// CHECK-NEXT:     linalg.yield %0 : index

// -----

func.func @transposes(%a: tensor<2x3x4xi8>, %b: tensor<3x4x2xi8>, %c: tensor<4x3x2xi8>) -> (tensor<4x3x2xi8>, tensor<2x3x4xi8>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xi8>) outs(%b : tensor<3x4x2xi8>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xi8>) outs(%c : tensor<4x3x2xi8>) permutation = [1, 0, 2]
  %2 = linalg.transpose ins(%0 : tensor<3x4x2xi8>) outs(%a : tensor<2x3x4xi8>) permutation = [2, 0, 1]
  return %1, %2 : tensor<4x3x2xi8>, tensor<2x3x4xi8>
}
// CHECK-LABEL: @transposes(
// CHECK-NEXT:   linalg.transpose ins(%arg0 : tensor<2x3x4xi8>) outs(%arg2 : tensor<4x3x2xi8>) permutation = [2, 1, 0]
// CHECK-NEXT:   return %transposed, %arg0

// -----

func.func @broadcasts(%a: tensor<3xi8>, %b: tensor<3x4xi8>, %c: tensor<2x3x4xi8>) -> tensor<2x3x4xi8> {
  %0 = linalg.broadcast ins(%a : tensor<3xi8>) outs(%b : tensor<3x4xi8>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xi8>) outs(%c : tensor<2x3x4xi8>) dimensions = [0]
  return %1 : tensor<2x3x4xi8>
}
// CHECK-LABEL: @broadcasts(
// CHECK-NEXT:   linalg.broadcast ins(%arg0 : tensor<3xi8>) outs(%arg2 : tensor<2x3x4xi8>) dimensions = [0, 2]
// CHECK-NEXT:   return

// -----

func.func @fills(%s: f32, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: index) -> (f32, tensor<6xf32>, tensor<3x2xf32>, tensor<2x3xf32>) {
  %0 = linalg.fill ins(%s : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tensor.extract %0[%i, %i] : tensor<2x3xf32>
  %2 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %3 = linalg.transpose ins(%0 : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %4 = linalg.copy ins(%a : tensor<2x3xf32>) outs(%0 : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1, %2, %3, %4 : f32, tensor<6xf32>, tensor<3x2xf32>, tensor<2x3xf32>
}
// CHECK-LABEL: @fills(
// CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg1
// CHECK-NEXT:   %0 = linalg.fill ins(%arg0 : f32) outs(%collapsed : tensor<6xf32>)
// CHECK-NEXT:   %1 = linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<3x2xf32>)
// CHECK-NEXT:   return %arg0, %0, %1, %arg1

// -----

func.func @static_sizes(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<2x4xf32> {
  %0 = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}
// CHECK-LABEL: @static_sizes(
// CHECK:        %0 = linalg.matmul ins(%arg0, %{{.*}} : tensor<2x3xf32>, tensor<3x4xf32>) outs(%{{.*}} : tensor<2x4xf32>)
// CHECK-NEXT:   return %0

// -----

func.func @relayout(%a: tensor<16xf32>, %p: tensor<4x4xf32>, %s: f32, %odd: tensor<15xf32>) -> (tensor<16xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) {
  %0 = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<16xf32> -> tensor<4x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<4x4xf32> -> tensor<16xf32>
  %ones = arith.constant dense<1.0> : tensor<15xf32>
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %2 = linalg.pack %ones padding_value(%one : f32) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<15xf32> -> tensor<4x4xf32>
  %3 = linalg.pack %ones padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<15xf32> -> tensor<4x4xf32>
  %4 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %odd : tensor<4x4xf32> -> tensor<15xf32>
  %5 = linalg.pack %4 padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<15xf32> -> tensor<4x4xf32>
  return %1, %2, %3, %5 : tensor<16xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>
}
// CHECK-LABEL: @relayout(
// CHECK:        %[[ONES:.*]] = arith.constant dense<1.000000e+00> : tensor<4x4xf32>
// CHECK:        %pack = linalg.pack %cst
// CHECK-NEXT:   %unpack = linalg.unpack %arg1
// CHECK-NEXT:   %[[REPACKED:.*]] = linalg.pack %unpack padding_value
// CHECK-NEXT:   return %arg0, %[[ONES]], %pack, %[[REPACKED]]
