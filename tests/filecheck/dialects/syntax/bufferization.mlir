// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: index, %arg1: tensor<?x4xf32> {bufferization.writable = true}, %arg2: memref<?x4xf32>, %arg3: i1, %arg4: memref<*xf32>) {
    %0 = bufferization.alloc_tensor(%arg0) {memory_space = 1 : i64} : tensor<?x4xf32>
    %1 = bufferization.alloc_tensor() copy(%arg1) size_hint=%arg0 : tensor<?x4xf32>
    bufferization.dealloc_tensor %arg1 : tensor<?x4xf32>
    %2 = bufferization.materialize_in_destination %arg1 in %0 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    bufferization.materialize_in_destination %arg1 in restrict writable %arg2 : (tensor<?x4xf32>, memref<?x4xf32>) -> ()
    %3 = bufferization.to_tensor %arg2 restrict writable : memref<?x4xf32> to tensor<?x4xf32>
    %4 = bufferization.to_tensor %arg4 : memref<*xf32> to tensor<*xf32>
    %5 = bufferization.to_buffer %arg1 read_only : tensor<?x4xf32> to memref<?x4xf32, strided<[?, ?], offset: ?>, 1>
    %6 = bufferization.clone %arg2 : memref<?x4xf32> to memref<?x4xf32>
    bufferization.dealloc
    bufferization.dealloc (%arg2 : memref<?x4xf32>) if (%arg3) {a}
    %7:2 = bufferization.dealloc (%arg2, %arg4 : memref<?x4xf32>, memref<*xf32>) if (%arg3, %arg3) retain (%6, %arg4 : memref<?x4xf32>, memref<*xf32>)
    %8 = bufferization.dealloc retain (%arg2 : memref<?x4xf32>)
    return
  }
}
