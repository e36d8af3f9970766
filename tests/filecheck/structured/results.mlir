// RUN: ods-opt %s --static-results-to-arguments | filecheck %s

// Only an argument can tell the caller of its `odsc.type`, so this result is copied to one.
// CHECK-LABEL: @not_new
// CHECK-SAME: %arg1: memref<4xi8> {bufferize.result, llvm.noalias, odsc.type = tensor<4xi1>})
// CHECK-NEXT: memref.copy %arg0, %arg1
func.func @not_new(%x: memref<4xi8>) -> (memref<4xi8> {odsc.type = tensor<4xi1>}) {
  return %x : memref<4xi8>
}

// CHECK-LABEL: @keeps_attributes
// CHECK-SAME: (%arg0: i8, %arg1: memref<4xf32> {bufferize.result, llvm.noalias}) -> (i8 {llvm.signext})
func.func @keeps_attributes(%x: i8) -> (i8 {llvm.signext}, memref<4xf32>) {
  %new = memref.alloc() : memref<4xf32>
  return %x, %new : i8, memref<4xf32>
}
