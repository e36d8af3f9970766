// Along rows, down columns, and with a size that is not known.
func.func @main(%x: tensor<3x70xf32>, %y: tensor<50x3xi32>, %z: tensor<?xf64>) -> (tensor<3xf32>, tensor<3xi32>, tensor<f64>) {
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  %least = arith.constant dense<-100> : tensor<3xi32>
  %zero = arith.constant dense<0.0> : tensor<f64>
  %rows = linalg.reduce { arith.addf } ins(%x : tensor<3x70xf32>) outs(%ones : tensor<3xf32>) dimensions = [1]
  %columns = linalg.reduce { arith.maxsi } ins(%y : tensor<50x3xi32>) outs(%least : tensor<3xi32>) dimensions = [0]
  %all = linalg.reduce { arith.addf } ins(%z : tensor<?xf64>) outs(%zero : tensor<f64>) dimensions = [0]
  return %rows, %columns, %all : tensor<3xf32>, tensor<3xi32>, tensor<f64>
}
