// RUN: ods-opt %s | ods-opt --canonicalize | filecheck %s

// MLIR drops these attributes, or cannot read them back.
// CHECK-LABEL: @attributes
func.func @attributes(%i: index, %c: i1, %m: memref<8xf32>, %tag: memref<1xi32>) {
  scf.if %c {
    // CHECK: memref.prefetch %arg2[%arg0], read, locality<3>, data {note} : memref<8xf32>
    memref.prefetch %m[%i], read, locality<3>, data {note} : memref<8xf32>
    // CHECK-NEXT: memref.dma_start {{.*}} {note} :
    memref.dma_start %m[%i], %m[%i], %i, %tag[%i] {note} : memref<8xf32>, memref<8xf32>, memref<1xi32>
    // CHECK-NEXT: affine.dma_wait %arg3[0], %arg0 {note} :
    affine.dma_wait %tag[0], %i {note} : memref<1xi32>
    // CHECK-NEXT: scf.yield {note}
    scf.yield {note}
  }
  return
}

// CHECK-LABEL: @lossy_index_cast
func.func @lossy_index_cast(%i: index) -> index {
  // CHECK-NEXT: arith.index_cast %arg0 : index to i8
  %byte = arith.index_cast %i : index to i8
  // CHECK-NEXT: arith.index_cast %0 : i8 to index
  %back = arith.index_cast %byte : i8 to index
  return %back : index
}

// The view is of the bytes from 8 on, though its type is the buffer's.
// CHECK-LABEL: @shifted_view
func.func @shifted_view(%bytes: memref<?xi8>, %n: index) -> memref<?xi8> {
  %c8 = arith.constant 8 : index
  // CHECK: memref.view
  %view = memref.view %bytes[%c8][%n] : memref<?xi8> to memref<?xi8>
  return %view : memref<?xi8>
}

// CHECK-LABEL: @ring_of_jumps
func.func @ring_of_jumps(%c: i1) {
  // CHECK: cf.cond_br
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
