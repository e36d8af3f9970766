// RUN: ods-opt %s | filecheck %s
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt | filecheck %s

// CHECK: sdy.mesh @empty = <[]>
sdy.mesh @empty = <[]>

// CHECK-LABEL: @elementwise(%arg0: tensor<2xf32> {sdy.sharding = #sdy.sharding<@empty, [{?}]>}
func.func @elementwise(%x: tensor<2xf32> {sdy.sharding = #sdy.sharding<@empty, [{?}]>}) {
  // CHECK-NEXT: %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  // CHECK-NEXT: stablehlo.add %arg0, %arg0 : tensor<2xf32>
  %0 = stablehlo.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK-NEXT: stablehlo.compare LT, %arg0, %0, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %1 = stablehlo.compare LT, %x, %0, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  // CHECK-NEXT: stablehlo.select %1, %arg0, %0 : tensor<2xi1>, tensor<2xf32>
  %2 = stablehlo.select %1, %x, %0 : tensor<2xi1>, tensor<2xf32>
  // CHECK-NEXT: stablehlo.clamp %cst, %arg0, %0 : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %3 = stablehlo.clamp %one, %x, %0 : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK-NEXT: stablehlo.complex %arg0, %0 : tensor<2xcomplex<f32>>
  %4 = stablehlo.complex %x, %0 : tensor<2xcomplex<f32>>
  // CHECK-NEXT: stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2xf32>
  %5 = stablehlo.reduce_precision %x, format = e5m10 : tensor<2xf32>
  // CHECK-NEXT: stablehlo.optimization_barrier %arg0, %cst : tensor<2xf32>, tensor<f32>
  %6:2 = stablehlo.optimization_barrier %x, %one : tensor<2xf32>, tensor<f32>
  // CHECK-NEXT: stablehlo.dynamic_slice %cst, sizes = []
  %7 = stablehlo.dynamic_slice %one, , sizes = [] : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: @dimensions
func.func @dimensions(%x: tensor<2x8x3xf32>, %w: tensor<5x3x2xf32>, %i: tensor<4x1xi32>) {
  // CHECK-NEXT: stablehlo.slice %arg0 [0:2, 1:8:3, 2:3] :
  %0 = stablehlo.slice %x [0:2:1, 1:8:3, 2:3] : (tensor<2x8x3xf32>) -> tensor<2x3x1xf32>
  // CHECK-NEXT: batching_dims = [0] x [2], contracting_dims = [2] x [1], precision = [HIGH, DEFAULT] :
  %1 = stablehlo.dot_general %x, %w, batching_dims = [0] x [2], contracting_dims = [2] x [1], precision = [HIGH, DEFAULT]
      : (tensor<2x8x3xf32>, tensor<5x3x2xf32>) -> tensor<2x8x5xf32>
  // CHECK-NEXT: dim_numbers = [b, 0, f]x[o, i, 0]->[f, b, 0], window = {stride = [2], pad = {{\[\[}}1, 0]], reverse = [true]}
  %2 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[o, i, 0]->[f, b, 0],
      window = {reverse = [1], stride = [2], pad = [[1, 0]]} {batch_group_count = 1, feature_group_count = 1}
      : (tensor<2x8x3xf32>, tensor<5x3x2xf32>) -> tensor<5x2x4xf32>
  // CHECK-NEXT: #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>
  %3 = "stablehlo.gather"(%x, %i) <{slice_sizes = array<i64: 2, 1, 3>, dimension_numbers = #stablehlo.gather<
      index_vector_dim = 1, offset_dims = [1, 2], collapsed_slice_dims = [1], start_index_map = [1]>}>
      : (tensor<2x8x3xf32>, tensor<4x1xi32>) -> tensor<4x2x3xf32>
  return
}

// CHECK-LABEL: @regions
func.func @regions(%x: tensor<4xf32>, %zero: tensor<f32>, %more: tensor<i1>) {
  // CHECK-NEXT: stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.add across dimensions = [0] :
  %0 = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    reducer(%a: tensor<f32>, %b: tensor<f32>) {
      %sum = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }
  // CHECK-NEXT: stablehlo.reduce(%arg0 init: %arg1), (%arg0 init: %0) across dimensions = [0] :
  // CHECK-NEXT: reducer(%arg3: tensor<f32>, %arg5: tensor<f32>) (%arg4: tensor<f32>, %arg6: tensor<f32>) {
  // CHECK-NEXT: stablehlo.return %arg5, %arg4
  %1:2 = stablehlo.reduce(%x init: %zero), (%x init: %0) across dimensions = [0]
      : (tensor<4xf32>, tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
    reducer(%a: tensor<f32>, %b: tensor<f32>) (%c: tensor<f32>, %d: tensor<f32>) {
      stablehlo.return %b, %c : tensor<f32>, tensor<f32>
    }
  // CHECK: stablehlo.while(%iterArg = %arg2) : tensor<i1>
  // CHECK-NEXT: cond {
  // CHECK: } do {
  %2 = stablehlo.while(%flag = %more) : tensor<i1> cond {
    stablehlo.return %flag : tensor<i1>
  } do {
    stablehlo.return %flag : tensor<i1>
  }
  return
}
