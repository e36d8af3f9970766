// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  memref.global "private" constant @g : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]> {alignment = 64 : i64}
  memref.global @h : memref<2xf32> = uninitialized
  memref.global @k : memref<2xf32>
  func.func @ops(%arg0: index, %arg1: f32, %arg2: memref<?x8xf32>, %arg3: memref<1xi32>, %arg4: memref<8x8xf32, 1>, %arg5: memref<64xi8>, %arg6: memref<*xf32>) {
    %0 = memref.alloca_scope  -> (f32) {
      memref.alloca_scope.return %arg1 : f32
    } {a}
    memref.alloca_scope  {
    }
    %1 = memref.generic_atomic_rmw %arg2[%arg0, %arg0] : memref<?x8xf32> {
    ^bb0(%arg7: f32):
      memref.atomic_yield %arg7 : f32
    } {a}
    memref.prefetch %arg2[%arg0, %arg0], read, locality<3>, data : memref<?x8xf32>
    memref.dma_start %arg2[%arg0, %arg0], %arg4[%arg0, %arg0], %arg0, %arg3[%arg0], %arg0, %arg0 : memref<?x8xf32>, memref<8x8xf32, 1>, memref<1xi32>
    %transpose = memref.transpose %arg2 (d0, d1) -> (d1, d0) {a} : memref<?x8xf32> to memref<8x?xf32, strided<[1, 8]>>
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg2 : memref<?x8xf32> -> memref<f32>, index, index, index, index, index
    %alloc = memref.alloc() : memref<f32>
    %base_buffer_0, %offset_1 = memref.extract_strided_metadata %alloc : memref<f32> -> memref<f32>, index
    %memspacecast = memref.memory_space_cast %arg2 : memref<?x8xf32> to memref<?x8xf32, 1>
    %assume_align = memref.assume_alignment %arg2, 8 : memref<?x8xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg2 : memref<?x8xf32> -> index
    %expand_shape = memref.expand_shape %arg2 [[0], [1, 2]] output_shape [%arg0, 2, 4] : memref<?x8xf32> into memref<?x2x4xf32>
    %collapse_shape = memref.collapse_shape %arg2 [[0, 1]] : memref<?x8xf32> into memref<?xf32>
    %reinterpret_cast = memref.reinterpret_cast %arg6 to offset: [0], sizes: [%arg0], strides: [1] : memref<*xf32> to memref<?xf32>
    %alloca = memref.alloca() : memref<1xindex>
    %reshape = memref.reshape %arg2(%alloca) : (memref<?x8xf32>, memref<1xindex>) -> memref<?xf32>
    %view = memref.view %arg5[%arg0][] : memref<64xi8> to memref<4xf32>
    %2 = memref.distinct_objects %arg2 : memref<?x8xf32>
    %3 = memref.load %arg2[%arg0, %arg0] {nontemporal = true} : memref<?x8xf32>
    memref.store %3, %alloc[] : memref<f32>
    %subview = memref.subview %arg2[%arg0, 2] [1, 3] [1, 2] : memref<?x8xf32> to memref<3xf32, strided<[2], offset: ?>>
    %cast = memref.cast %arg2 : memref<?x8xf32> to memref<*xf32>
    %4 = memref.rank %arg6 : memref<*xf32>
    %dim = memref.dim %arg6, %arg0 : memref<*xf32>
    %5 = memref.get_global @g : memref<2xf32>
    %6 = memref.realloc %arg5(%arg0) {alignment = 16 : i64} : memref<64xi8> to memref<?xi8>
    %7 = memref.atomic_rmw maxnumf %arg1, %arg2[%arg0, %arg0] : (f32, memref<?x8xf32>) -> f32
    memref.dma_wait %arg3[%arg0], %arg0 : memref<1xi32>
    memref.copy %arg6, %arg2 : memref<*xf32> to memref<?x8xf32>
    memref.dealloc %alloc : memref<f32>
    return
  }
}
