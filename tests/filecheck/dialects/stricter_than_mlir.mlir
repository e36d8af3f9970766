// RUN: ods-opt %s --split-input-file --verify-diagnostics
// MLIR accepts these, and then misprints them or crashes.

func.func @f() {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %i = 0 to 4 step 0 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected each step to be positive}}
  affine.parallel (%i) = (0) to (4) step (0) {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expects the same number of induction variables: 1 as bound and step values: 2}}
  "scf.parallel"(%i, %i, %i, %i) <{operandSegmentSizes = array<i32: 2, 1, 1, 0>}> ({
  ^bb0(%j: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %i: index) {
  // expected-error @below {{expects the number of subscripts to be equal to memref rank}}
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4x4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @f(%m: memref<1xi32>) {
  // expected-error @below {{requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%m) : (memref<1xi32>) -> ()
  return
}
