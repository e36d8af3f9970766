// A chain with a broadcast and a transpose, on sizes that fill no block.
func.func @main(%x: tensor<9x31xf32>, %y: tensor<31x9xf32>, %row: tensor<31xf32>) -> tensor<9x31xf32> {
  %empty = tensor.empty() : tensor<9x31xf32>
  %turned = linalg.transpose ins(%y : tensor<31x9xf32>) outs(%empty : tensor<9x31xf32>) permutation = [1, 0]
  %rows = linalg.broadcast ins(%row : tensor<31xf32>) outs(%empty : tensor<9x31xf32>) dimensions = [0]
  %sum = arith.addf %x, %turned : tensor<9x31xf32>
  %most = arith.maximumf %sum, %rows : tensor<9x31xf32>
  %result = math.tanh %most : tensor<9x31xf32>
  return %result : tensor<9x31xf32>
}
