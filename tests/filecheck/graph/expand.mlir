// RUN: ods-opt %s --stablehlo-expand | filecheck %s

// A long transform is two short ones, each a product with a real matrix of twice its length.
// CHECK-LABEL: @factors
func.func @factors(%x: tensor<256xcomplex<f32>>) -> tensor<256xcomplex<f32>> {
  // CHECK-COUNT-2: stablehlo.dot_general {{.*}} : (tensor<32x32xf32>, tensor<32x16xf32>)
  // CHECK-NOT: stablehlo.dot_general
  // CHECK: stablehlo.complex
  %0 = stablehlo.fft %x, type = FFT, length = [256] : (tensor<256xcomplex<f32>>) -> tensor<256xcomplex<f32>>
  return %0 : tensor<256xcomplex<f32>>
}

// CHECK-LABEL: @few_and_many
func.func @few_and_many(%x: tensor<1000xf32>) {
  // CHECK-NEXT: chlo.top_k(%arg0, k = 4)
  %0:2 = chlo.top_k(%x, k = 4) : tensor<1000xf32> -> (tensor<4xf32>, tensor<4xi32>)
  // CHECK-NOT: chlo.top_k
  // CHECK: stablehlo.sort
  %1:2 = chlo.top_k(%x, k = 500) : tensor<1000xf32> -> (tensor<500xf32>, tensor<500xi32>)
  return
}

// CHECK-LABEL: @dynamic
func.func @dynamic(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  // CHECK-NEXT: stablehlo.cholesky
  %0 = stablehlo.cholesky %x : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
