// RUN: ods-opt %s --static-results-to-arguments | filecheck %s

// Only an argument can tell the caller of its `odsc.type`, so this result is copied to one.
// CHECK-LABEL: @not_new
// CHECK-SAME: %arg1: memref<4xi8> {bufferize.result, llvm.noalias, odsc.type = tensor<4xi1>})
// CHECK-NEXT: memref.copy %arg0, %arg1
func.func @not_new(%x: memref<4xi8>) -> (memref<4xi8> {odsc.type = tensor<4xi1>}) {
  return %x : memref<4xi8>
}
