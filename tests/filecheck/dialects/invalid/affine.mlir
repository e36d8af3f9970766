// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error @below {{dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%i]
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{mapping must produce one value}}
  %0 = "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @f() {
  affine.for %j = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%j]
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(d0) -> (d0)>(%i, %i)
  return
}

// -----

func.func @f() {
  // expected-error @below {{lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %j = affine_map<() -> (0, 1)>() to 4 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{dim operand count and affine map dim count must match}}
  affine.for %j = 0 to affine_map<(d0) -> (d0)>() {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %j = 0 to 4 step -1 {
  }
  return
}

// -----

func.func @f() {
  affine.for %j = 0 to 4 {
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %k = 0 to %j {
    }
  }
  return
}

// -----

func.func @f(%i: index) {
  scf.for %j = %i to %i step %i {
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.for %k = 0 to affine_map<(d0) -> (d0)>(%j) {
    }
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  %0 = affine.for %j = 0 to 4 iter_args(%a = %f) -> f32 {
    // expected-error @below {{types mismatch between yield op and its parent}}
    affine.yield %i : index
  }
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{parent of yield must have same number of results as the yield operands}}
  %0 = affine.for %j = 0 to 4 iter_args(%a = %f) -> f32 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{dim operand count and integer set dim count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>() {
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  // expected-error @below {{along control flow edge from parent to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @f(%i: index, %m: memref<?x8xf32>) {
  // expected-error @below {{affine map num results must equal memref rank}}
  %0 = affine.load %m[%i] : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  scf.for %j = %i to %i step %i {
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.store %f, %m[%j, 0] : memref<?x8xf32>
  }
  return
}

// -----

func.func @f(%i: index, %f: f32, %m: memref<?x8xf32>) {
  %0 = affine.for %j = 0 to 4 iter_args(%a = %i) -> index {
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.store %f, %m[%a, 0] : memref<?x8xf32>
    affine.yield %a : index
  }
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[0, 0] : memref<?x8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%m: memref<?x8xf32>) {
  // expected-error @below {{affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[0], read, locality<3>, data : memref<?x8xf32>
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  scf.for %j = %i to %i step %i {
    // expected-error @below {{index must be a valid dimension or symbol identifier}}
    affine.dma_wait %b[%j], %i : memref<64xi8>
  }
  return
}

// -----

func.func @f(%i: index, %b: memref<64xi8>) {
  // expected-error @below {{expected three types}}
  affine.dma_start %b[0], %b[0], %b[0], %i : memref<64xi8>, memref<64xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{the number of region arguments (2) and the number of map groups for lower (1) and upper bound (1), and the number of steps (2) must all match}}
  affine.parallel (%j, %k) = (0) to (4) {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{steps must be constant integers}}
  affine.parallel (%j) = (0) to (4) step (%i) {
  }
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%j) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{invalid reduction value: "sum"}}
  %0 = affine.parallel (%j) = (0) to (4) reduce ("sum") -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%j) = (0) to (4) reduce ("maxs") -> i32 {
    affine.yield %n : i32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{should return an index for each basis element and up to one extra index}}
  %0 = affine.delinearize_index %i into (2, 2) : index
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%i] by (2, 2) : index
  return
}
