// The rows are independent, and each is a running sum.
func.func @main(%x: memref<5x7xf32>) {
  affine.for %i = 0 to 5 {
    affine.for %j = 1 to 7 {
      %before = affine.load %x[%i, %j - 1] : memref<5x7xf32>
      %own = affine.load %x[%i, %j] : memref<5x7xf32>
      %sum = arith.addf %before, %own : f32
      affine.store %sum, %x[%i, %j] : memref<5x7xf32>
    }
  }
  return
}
