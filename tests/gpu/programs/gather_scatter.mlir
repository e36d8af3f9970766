// Some indices repeat, and some are outside.
func.func @main(%table: tensor<3x5xf32>, %at: tensor<20x1xi32>) -> tensor<3x5xf32> {
  %rows = "stablehlo.gather"(%table, %at) <{slice_sizes = array<i64: 1, 5>, dimension_numbers = #stablehlo.gather<
      offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
      : (tensor<3x5xf32>, tensor<20x1xi32>) -> tensor<20x5xf32>
  %sums = "stablehlo.scatter"(%table, %at, %rows) <{scatter_dimension_numbers = #stablehlo.scatter<
      update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    %sum = stablehlo.add %old, %new : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<3x5xf32>, tensor<20x1xi32>, tensor<20x5xf32>) -> tensor<3x5xf32>
  return %sums : tensor<3x5xf32>
}
