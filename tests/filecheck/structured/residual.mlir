// RUN: ods-opt %s --linalg-compile | filecheck %s

// The sum could overwrite either product. In the buffer of the second, it can join that one's register tile.
// CHECK-LABEL: func.func @residual
// CHECK-COUNT-2: call
// CHECK-NOT: call
!square = tensor<64x64xf32>
func.func @residual(%x: !square, %w: !square) -> !square {
  %zeros = arith.constant dense<0.0> : !square
  %first = linalg.matmul ins(%x, %w : !square, !square) outs(%zeros : !square) -> !square
  %second = linalg.matmul ins(%first, %w : !square, !square) outs(%zeros : !square) -> !square
  %sum = arith.addf %first, %second : !square
  return %sum : !square
}
