func.func @main(%image: tensor<1x5x6x2xf32>, %filter: tensor<3x3x2x8xf32>) -> tensor<1x3x3x8xf32> {
  %0 = stablehlo.convolution(%image, %filter) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {stride = [2, 2], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x5x6x2xf32>, tensor<3x3x2x8xf32>) -> tensor<1x3x3x8xf32>
  return %0 : tensor<1x3x3x8xf32>
}
