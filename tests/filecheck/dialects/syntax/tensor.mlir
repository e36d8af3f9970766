// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @making(%arg0: index, %arg1: f32, %arg2: tensor<?x8xf32>, %arg3: tensor<4x8xf32>) {
    %0 = tensor.empty(%arg0) {a} : tensor<?x8xf32, "encoded">
    %splat = tensor.splat %arg1 : tensor<4xf32>
    %splat_0 = tensor.splat %arg1[%arg0, %arg0] : tensor<?x2x?xf32>
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2x1xf32>
    %from_elements_1 = tensor.from_elements  : tensor<0xf32>
    %generated = tensor.generate %arg0 {
    ^bb0(%arg4: index, %arg5: index):
      tensor.yield %arg1 : f32
    } {a} : tensor<?x3xf32>
    %padded = tensor.pad %arg2 nofold low[%arg0, 1] high[0, 2] {
    ^bb0(%arg4: index, %arg5: index):
      tensor.yield %arg1 : f32
    } : tensor<?x8xf32> to tensor<?x11xf32>
    %concat = tensor.concat dim(0) %arg2, %arg3 : (tensor<?x8xf32>, tensor<4x8xf32>) -> tensor<?x8xf32>
    %concat_2 = tensor.concat dim(1) %arg3, %arg3 : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x16xf32>
    return
  }
  func.func @elements(%arg0: index, %arg1: f32, %arg2: tensor<?x8xf32>, %arg3: tensor<*xf32>, %arg4: tensor<5x1xi32>, %arg5: tensor<5x8xf32>) {
    %rank = tensor.rank %arg3 : tensor<*xf32>
    %dim = tensor.dim {a} %arg2, %arg0 : tensor<?x8xf32>
    %extracted = tensor.extract %arg2[%arg0, %arg0] : tensor<?x8xf32>
    %inserted = tensor.insert %arg1 into %arg2[%arg0, %arg0] : tensor<?x8xf32>
    %gather = tensor.gather %arg2[%arg4] gather_dims([0]) : (tensor<?x8xf32>, tensor<5x1xi32>) -> tensor<5x1x8xf32>
    %gather_0 = tensor.gather %arg2[%arg4] gather_dims([1]) unique : (tensor<?x8xf32>, tensor<5x1xi32>) -> tensor<5x?xf32>
    %scatter = tensor.scatter %arg5 into %arg2[%arg4] scatter_dims([0]) unique : (tensor<5x8xf32>, tensor<?x8xf32>, tensor<5x1xi32>) -> tensor<?x8xf32>
    return
  }
  func.func @slices(%arg0: index, %arg1: tensor<?x8xf32>, %arg2: tensor<4xf32>, %arg3: tensor<?x2xf32>) {
    %extracted_slice = tensor.extract_slice %arg1[%arg0, 2] [1, 3] [1, 2] : tensor<?x8xf32> to tensor<3xf32>
    %extracted_slice_0 = tensor.extract_slice %arg1[0, 0] [%arg0, 2] [%arg0, 1] : tensor<?x8xf32> to tensor<?x2xf32>
    %inserted_slice = tensor.insert_slice %arg3 into %arg1[0, 6] [%arg0, 2] [1, 1] {a} : tensor<?x2xf32> into tensor<?x8xf32>
    %0 = scf.forall (%arg4) in (%arg0) shared_outs(%arg5 = %arg1) -> (tensor<?x8xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg2 into %arg5[%arg4, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<?x8xf32>
      }
    }
    return
  }
  func.func @reshapes(%arg0: index, %arg1: tensor<?x8xf32>, %arg2: tensor<4x8xf32>, %arg3: tensor<1xi32>, %arg4: tensor<?xindex>, %arg5: tensor<f32>) {
    %cast = tensor.cast %arg1 : tensor<?x8xf32> to tensor<*xf32>
    %cast_0 = tensor.cast %arg1 : tensor<?x8xf32> to tensor<4x?xf32>
    %0 = tensor.bitcast %arg2 : tensor<4x8xf32> to tensor<4x8xui32>
    %reshape = tensor.reshape %arg2(%arg3) : (tensor<4x8xf32>, tensor<1xi32>) -> tensor<32xf32>
    %reshape_1 = tensor.reshape %arg1(%arg4) : (tensor<?x8xf32>, tensor<?xindex>) -> tensor<*xf32>
    %expanded = tensor.expand_shape %arg1 [[0, 1], [2, 3]] output_shape [%arg0, 3, 2, 4] : tensor<?x8xf32> into tensor<?x3x2x4xf32>
    %expanded_2 = tensor.expand_shape %arg5 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
    %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
    %collapsed_3 = tensor.collapse_shape %expanded [[0], [1, 2], [3]] : tensor<?x3x2x4xf32> into tensor<?x6x4xf32>
    return
  }
}
