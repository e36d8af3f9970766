// RUN: ods-opt %s --assume-disjoint-arguments --affine-optimize="target=x86_64-linux-gnu cpu=znver4" | filecheck %s

// A short sum down the columns is not tiled, since its pieces could not stay in registers.
// CHECK-LABEL: @pool
// CHECK: affine.for %{{.*}} = 0 to 512 step 64
// CHECK: affine.for %{{.*}} = 0 to 49 iter_args({{.*}}) -> (vector<64xf32>)
func.func @pool(%x: memref<49x512xf32>, %y: memref<49x512xf32>, %sums: memref<512xf32>) {
  affine.for %i = 0 to 49 {
    affine.for %j = 0 to 512 {
      %0 = affine.load %x[%i, %j] : memref<49x512xf32>
      %1 = affine.load %y[%i, %j] : memref<49x512xf32>
      %2 = arith.maximumf %0, %1 : f32
      %3 = affine.load %sums[%j] : memref<512xf32>
      %4 = arith.addf %3, %2 fastmath<reassoc> : f32
      affine.store %4, %sums[%j] : memref<512xf32>
    }
  }
  return
}
