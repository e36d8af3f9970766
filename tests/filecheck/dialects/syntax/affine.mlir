// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: index, %arg1: f32, %arg2: memref<?x8xf32>, %arg3: memref<1xi32>, %arg4: memref<8x8xf32, 1>) {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg0)[%arg0] {a}
    %1 = affine.apply affine_map<() -> (1)>()
    %2 = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%arg0)[%arg0] {a}
    %3 = affine.max affine_map<()[s0] -> (2, s0)>()[%arg0]
    %4 = affine.for %arg5 = max affine_map<(d0)[s0] -> (d0, s0)>(%arg0)[%arg0] to %arg0 step 2 iter_args(%arg6 = %arg1) -> (f32) {
      affine.for %arg7 = affine_map<(d0) -> (d0)>(%arg5) to affine_map<()[s0] -> (s0 + 1)>()[%arg0] {
      } {a}
      %10 = affine.load %arg2[%arg5 + symbol(%arg0) * 2, (%arg5 + symbol(%arg0)) floordiv 3] {a} : memref<?x8xf32>
      affine.store %10, %arg2[0, %arg5 mod 2] {a} : memref<?x8xf32>
      %11 = affine.vector_load %arg2[%arg5, %arg5] {a} : memref<?x8xf32>, vector<4xf32>
      affine.vector_store %11, %arg2[%arg5, %arg5] {a} : memref<?x8xf32>, vector<4xf32>
      affine.prefetch %arg2[%arg5, %arg5 + 1], write, locality<0>, instr {a} : memref<?x8xf32>
      affine.dma_start %arg2[%arg5, %arg5 + 1], %arg4[%arg5, symbol(%arg0)], %arg3[0], %arg0, %arg0, %arg0 : memref<?x8xf32>, memref<8x8xf32, 1>, memref<1xi32>
      affine.dma_wait %arg3[%arg5], %arg0 : memref<1xi32>
      affine.yield %arg6 : f32
    }
    %5 = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%arg0)[%arg0] -> f32 {
      affine.yield %arg1 : f32
    } else {
      affine.yield %arg1 : f32
    } {a}
    affine.if affine_set<() : (1 >= 0)>() {
    } else {
    }
    %6 = affine.parallel (%arg5, %arg6) = (max(0, %arg0), 0) to (symbol(%arg0), min(4, symbol(%arg0) + 1, symbol(%arg0), %0)) step (1, 2) reduce ("addf") -> (f32) {
      affine.yield %arg1 : f32
    } {a}
    affine.parallel (%arg5) = (0) to (4) {
    }
    affine.parallel () = () to () {
    }
    %7:3 = affine.delinearize_index %arg0 into (%arg0, 3) : index, index, index
    %8 = affine.linearize_index disjoint [%arg0, %arg0] by (2, %arg0) : index
    %9 = affine.linearize_index [%arg0] by () : index
    return
  }
}
