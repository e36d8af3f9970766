// Every tile is cut short, and the ReLU joins the product's kernel.
func.func @main(%a: tensor<9x18xf32>, %b: tensor<18x11xf32>) -> tensor<9x11xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9x11xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<9x11xf32>) -> tensor<9x11xf32>
  %product = linalg.matmul ins(%a, %b : tensor<9x18xf32>, tensor<18x11xf32>) outs(%zeros : tensor<9x11xf32>) -> tensor<9x11xf32>
  %relu = linalg.max ins(%product, %zeros : tensor<9x11xf32>, tensor<9x11xf32>) outs(%empty : tensor<9x11xf32>) -> tensor<9x11xf32>
  return %relu : tensor<9x11xf32>
}
