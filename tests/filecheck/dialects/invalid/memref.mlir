// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xi8>'}}
  %0 = memref.realloc %b : memref<64xi8> to memref<?xi8>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{different element types specified for source memref type 'memref<64xi8>' and result memref type 'memref<8xf32>'}}
  %0 = memref.realloc %b : memref<64xi8> to memref<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = memref.alloca_scope -> f32 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'f' does not reference a valid global memref}}
  %0 = memref.get_global @f : memref<4xf32>
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>) {
  // expected-error @below {{incorrect number of indices for load, expected 2 but got 1}}
  %0 = memref.load %m[%i] : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %f, %m[%i] : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>) {
  // expected-error @below {{too few indices}}
  memref.prefetch %m[%i], read, locality<3>, data : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[%i, %i], peek, locality<3>, data : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  // expected-error @below {{with kind 'addi' expects an integer type}}
  %0 = memref.atomic_rmw addi %f, %m[%i, %i] : (f32, memref<?x8xf32>) -> f32
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i, %i] : memref<?x8xf32> {
  ^bb0(%a: f32):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    memref.store %a, %m[%i, %i] : memref<?x8xf32>
    memref.atomic_yield %a : f32
  }
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i, %i] : memref<?x8xf32> {
  ^bb0(%a: f32):
    // expected-error @below {{types mismatch between yield op: 'index' and its parent: 'f32'}}
    memref.atomic_yield %i : index
  }
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  // expected-error @below {{expected two stride related operands}}
  memref.dma_start %b[%i], %b[%i], %i, %b[%i], %i : memref<64xi8>, memref<64xi8>, memref<64xi8>
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>, %b: memref<64xi8>) {
  // expected-error @below {{expected source indices to be of index type}}
  memref.dma_start %m[%i], %b[%i], %i, %b[%i] : memref<?x8xf32>, memref<64xi8>, memref<64xi8>
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  // expected-error @below {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %b[], %i : memref<64xi8>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{operand type 'memref<?x8xf32>' and result type 'memref<?x8xi32>' are cast incompatible}}
  %0 = memref.cast %m : memref<?x8xf32> to memref<?x8xi32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{operand type 'memref<?x8xf32>' and result type 'memref<?x8xf32, strided<[4, 1]>>' are cast incompatible}}
  %0 = memref.cast %m : memref<?x8xf32> to memref<?x8xf32, strided<[4, 1]>>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{operand type 'memref<?x8xf32>' and result type 'memref<4x8xf32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<?x8xf32> to memref<4x8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 12 : memref<?x8xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = memref.subview %m[0] [1] [1] : memref<?x8xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = memref.subview %m[0, 0] [1] [1] : memref<?x8xf32> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = memref.subview %m[0, -1] [2, 2] [1, 1] : memref<?x8xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected result type to be 'memref<2x2xf32, strided<[8, 1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<2x3xf32>'}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x8xf32> to memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected result type to be 'memref<2x2xf32, strided<[8, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2x2xf32>'}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x8xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<2x2x1xf32>'}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x8xf32> to memref<2x2x1xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected result element type to be 'f32', but got 'memref<2x2xi32>'}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x8xf32> to memref<2x2xi32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected result type to be 'memref<1x1xf32, strided<[8, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1xf32, strided<[4]>>'}}
  %0 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<?x8xf32> to memref<1xf32, strided<[4]>>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{offset 0 is out-of-bounds: 64 >= 64}}
  %0 = memref.subview %b[64] [1] [1] : memref<64xi8> to memref<1xi8, strided<[1], offset: 64>>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 64 >= 64}}
  %0 = memref.subview %b[60] [3] [2] : memref<64xi8> to memref<3xi8, strided<[2], offset: 60>>
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  // expected-error @below {{expected result type with size = dynamic instead of 4 in dim = 0}}
  %0 = memref.reinterpret_cast %b to offset: [0], sizes: [%i], strides: [1] : memref<64xi8> to memref<4xi8>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{expected result type with offset = 1 instead of 0}}
  %0 = memref.reinterpret_cast %b to offset: [1], sizes: [4], strides: [1] : memref<64xi8> to memref<4xi8>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %b to offset: [0], sizes: [4], strides: [2] : memref<64xi8> to memref<4xi8>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = memref.reinterpret_cast %b to offset: [0, 0], sizes: [4, 4], strides: [4, 1] : memref<64xi8> to memref<4x4xi8>
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.view %b[%i][] : memref<64xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<64xi8>' and view memref type 'memref<2xf32, 1>'}}
  %0 = memref.view %b[%i][] : memref<64xi8> to memref<2xf32, 1>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{expected a permutation map}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<?x8xf32> to memref<8x?xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{result type 'memref<8x?xf32>' is not equivalent to the canonical transposed input type 'memref<8x?xf32, affine_map<(d0, d1) -> (d0 + d1 * 8)>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<?x8xf32> to memref<8x?xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>, %b: memref<64xi8>) {
  // expected-error @below {{length of shape operand differs from the result's memref rank}}
  %0 = memref.reshape %m(%b) : (memref<?x8xf32>, memref<64xi8>) -> memref<?xf32>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{collapsed dim size (64) must equal reassociation group size (32)}}
  %0 = memref.expand_shape %b [[0, 1]] output_shape [8, 4] : memref<64xi8> into memref<8x4xi8>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %b [[0, 1]] output_shape [4, 16] : memref<64xi8> into memref<8x8xi8>
  return
}

// -----

func.func @f(%b: memref<64xi8>) {
  // expected-error @below {{reassociation indices must be contiguous}}
  %0 = memref.expand_shape %b [[1, 0]] output_shape [8, 8] : memref<64xi8> into memref<8x8xi8>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %0 = memref.expand_shape %m [[0], [1]] output_shape [8] : memref<?x8xf32> into memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x8xf32> into memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.collapse_shape %m [] : memref<?x8xf32> into memref<f32>
  return
}

// -----

func.func @f(%s: memref<2x4xf32, strided<[8, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %s [[0, 1]] : memref<2x4xf32, strided<[8, 1]>> into memref<8xf32>
  return
}
