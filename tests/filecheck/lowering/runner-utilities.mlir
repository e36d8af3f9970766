// MLIR's own support library reads our descriptors.
// REQUIRES: mlir
// RUN: odsc run %s --shared-libs "$(llvm-config-22 --libdir)"/libmlir_runner_utils.so | filecheck %s
// RUN: not odsc run %s 2>&1 | filecheck %s --check-prefix=MISSING

memref.global "private" constant @table : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>

// MISSING: runner-utilities.mlir:9:1: error: 'printMemrefF32' is declared, but neither
func.func private @printMemrefF32(memref<*xf32>)

// CHECK: rank = 1 offset = 1 sizes = [2] strides = [3]
// CHECK-NEXT: [2, 5]
func.func @main() {
  %table = memref.get_global @table : memref<2x3xf32>
  %column = memref.subview %table[0, 1] [2, 1] [1, 1] : memref<2x3xf32> to memref<2xf32, strided<[3], offset: 1>>
  %unranked = memref.cast %column : memref<2xf32, strided<[3], offset: 1>> to memref<*xf32>
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  return
}
