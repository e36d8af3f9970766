// RUN: ods-opt %s --verify-roundtrip | filecheck %s
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt | filecheck %s

!q = !quant.uniform<i8:f32, 0.5:3>
!r = !quant.uniform<i8:f32, 0.25>
!rows = !quant.uniform<i8:f32:0, {0.5, 0.25}>
!columns = !quant.uniform<i8:f32:1, {0.5, 0.25}>

// CHECK-LABEL: @dynamic
func.func @dynamic(%x: tensor<?x3xf32>, %y: tensor<2x?xf32>, %zero: tensor<f32>, %sizes: tensor<2xindex>) {
  // CHECK-NEXT: stablehlo.add %arg0, %arg1 : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xf32>
  %0 = stablehlo.add %x, %y : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x3xf32>
  // CHECK-NEXT: stablehlo.concatenate %arg0, %arg1, dim = 0 : {{.*}} -> tensor<?x3xf32>
  %1 = stablehlo.concatenate %x, %y, dim = 0 : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<?x3xf32>
  // CHECK-NEXT: stablehlo.dot %arg1, %arg0, precision = [HIGH, DEFAULT] : {{.*}} -> tensor<2x3xf32>
  %2 = stablehlo.dot %y, %x, precision = [HIGH, DEFAULT] : (tensor<2x?xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
  // CHECK-NEXT: applies stablehlo.add across dimensions = [1] : {{.*}} -> tensor<?xf32>
  %3 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<?x3xf32>, tensor<f32>) -> tensor<?xf32>
  // CHECK-NEXT: stablehlo.dynamic_broadcast_in_dim %3, %arg3, dims = [0] : {{.*}} -> tensor<?x?xf32>
  %4 = stablehlo.dynamic_broadcast_in_dim %3, %sizes, dims = [0] : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  // CHECK-NEXT: chlo.broadcast_add %arg0, %arg2 : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %5 = chlo.broadcast_add %x, %zero : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  // CHECK-NEXT: chlo.top_k(%arg0, k = 2) : tensor<?x3xf32> -> (tensor<?x2xf32>, tensor<?x2xi32>)
  %6:2 = chlo.top_k(%x, k = 2) : tensor<?x3xf32> -> (tensor<?x2xf32>, tensor<?x2xi32>)
  return
}

// CHECK-LABEL: @quantized
func.func @quantized(%x: tensor<2x4xf32>, %w: tensor<2x4x!rows>) {
  // CHECK-NEXT: stablehlo.constant() <{value = dense<7> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 2.5
  %c = stablehlo.constant() {value = dense<7> : tensor<i8>} : () -> tensor<!r>
  // CHECK-NEXT: stablehlo.uniform_quantize %arg0
  %0 = stablehlo.uniform_quantize %x : (tensor<2x4xf32>) -> tensor<2x4x!q>
  // CHECK-NEXT: stablehlo.negate %0 : ({{.*}}:3>>) -> tensor<2x4x!quant.uniform<i8:f32, 2.500000e-01>>
  %1 = stablehlo.negate %0 : (tensor<2x4x!q>) -> tensor<2x4x!r>
  // CHECK-NEXT: stablehlo.transpose %arg1, dims = [1, 0] : {{.*}} -> tensor<4x2x!quant.uniform<i8:f32:1,
  %2 = stablehlo.transpose %w, dims = [1, 0] : (tensor<2x4x!rows>) -> tensor<4x2x!columns>
  return
}

// CHECK-LABEL: @attributes
func.func @attributes(%x: tensor<4xf32>) attributes {
    // CHECK-SAME: a = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>
    a = #stablehlo.dot<rhs_contracting_dimensions = [0], lhs_contracting_dimensions = [1],>,
    // CHECK-SAME: b = #stablehlo.conv<[f, b]x[i, o]->[b, f]>
    b = #stablehlo.conv<raw input_batch_dimension = 1, kernel_output_feature_dimension = 1, output_feature_dimension = 1>,
    // CHECK-SAME: c = #stablehlo.conv<raw input_batch_dimension = 7>
    c = #stablehlo.conv<raw input_batch_dimension = 7>,
    // CHECK-SAME: d = #stablehlo.bounds<?, 4>, e = #stablehlo.bounds<5>
    d = #stablehlo.type_extensions<bounds = [?, 4]>, e = #stablehlo.bounds<5>} {
  // CHECK-NEXT: {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>}
  %0 = stablehlo.exponential %x
      {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, ulps = 2, mode = <TOLERANCE>>} : tensor<4xf32>
  // CHECK-NEXT: stablehlo.fft %arg0, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  %1 = stablehlo.fft %x, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  return
}

// CHECK-LABEL: @tokens_and_tuples
func.func @tokens_and_tuples(%x: tensor<4xf32>) {
  // CHECK-NEXT: stablehlo.create_token : !stablehlo.token
  %0 = stablehlo.create_token : !stablehlo.token
  // CHECK-NEXT: stablehlo.after_all %0, %0 : !stablehlo.token
  %1 = stablehlo.after_all %0, %0 : !stablehlo.token
  // CHECK-NEXT: stablehlo.tuple %arg0, %1 : tuple<tensor<4xf32>, !stablehlo.token>
  %2 = stablehlo.tuple %x, %1 : tuple<tensor<4xf32>, !stablehlo.token>
  // CHECK-NEXT: stablehlo.get_tuple_element %2[0] : {{.*}} -> tensor<4xf32>
  %3 = stablehlo.get_tuple_element %2[0] : (tuple<tensor<4xf32>, !stablehlo.token>) -> tensor<4xf32>
  // CHECK-NEXT: stablehlo.composite "my.op" %3 {decomposition = @tokens_and_tuples} : (tensor<4xf32>) -> ()
  stablehlo.composite "my.op" %3 {decomposition = @tokens_and_tuples} : (tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: @scan
func.func @scan(%x: tensor<5x2xf32>, %start: tensor<2xf32>) {
  // CHECK-NEXT: chlo.scan(%arg0) inits (%arg1) dimension=0 {
  // CHECK-NEXT: ^bb0(%input: tensor<2xf32>, %carry: tensor<2xf32>):
  %0:2 = chlo.scan(%x) inits (%start) dimension=0 {
  ^bb0(%row: tensor<2xf32>, %total: tensor<2xf32>):
    %sum = stablehlo.add %row, %total : tensor<2xf32>
    stablehlo.return %sum, %sum : tensor<2xf32>, tensor<2xf32>
  } : (tensor<5x2xf32>, tensor<2xf32>) -> (tensor<5x2xf32>, tensor<2xf32>)
  return
}
