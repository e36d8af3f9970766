func.func @main(%x: tensor<17xbf16>, %y: tensor<17xf16>, %z: tensor<17xi8>) -> (tensor<17xbf16>, tensor<17xf16>, tensor<17xi1>) {
  %third = arith.constant dense<0.333> : tensor<17xbf16>
  %0 = arith.mulf %x, %third : tensor<17xbf16>
  %1 = arith.sitofp %z : tensor<17xi8> to tensor<17xf16>
  %2 = arith.subf %y, %1 : tensor<17xf16>
  %3 = arith.cmpf olt, %y, %1 : tensor<17xf16>
  return %0, %2, %3 : tensor<17xbf16>, tensor<17xf16>, tensor<17xi1>
}
