// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%arg0: vector<3x4xf16>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %arg0 : vector<3x4xf16> to vector<3x2xindex>
  return
}

// -----

func.func @f(%arg0: vector<f32>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the 0-D vector element types must be equal}}
  %0 = vector.bitcast %arg0 : vector<f32> to vector<i1>
  return
}

// -----

func.func @f(%arg0: i32) {
  // expected-error @below {{'vector.broadcast' op failed to verify that source operand and result have same element type}}
  %0 = vector.broadcast %arg0 : i32 to vector<2x[4]xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  // expected-error @below {{'vector.broadcast' op source type is not a vector}}
  %0 = vector.broadcast %arg0 : tensor<4xf32> to vector<2x[4]xf32>
  return
}

// -----

func.func @f(%arg0: vector<1x8xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch (8 vs. 4)}}
  %0 = vector.broadcast %arg0 : vector<1x8xf32> to vector<2x3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<1x4xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch (4 vs. [3])}}
  %0 = vector.broadcast %arg0 : vector<1x4xf32> to vector<[2]x[3]x[4]x[3]xf32>
  return
}

// -----

func.func @f(%arg0: vector<[1]x[4]xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch ([1] vs. 3)}}
  %0 = vector.broadcast %arg0 : vector<[1]x[4]xf32> to vector<2x3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<[1]xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch ([1] vs. [4])}}
  %0 = vector.broadcast %arg0 : vector<[1]xf32> to vector<[2]x[4]xf32>
  return
}

// -----

func.func @f(%arg0: vector<4x8xf32>) {
  // expected-error @below {{'vector.broadcast' op source rank higher than destination rank}}
  %0 = vector.broadcast %arg0 : vector<4x8xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<2xf32>) {
  // expected-error @below {{'vector.compressstore' op expected valueToStore dim to match mask dim}}
  vector.compressstore %arg0[%arg1, %arg1], %arg2, %arg3 : memref<?x8xf32>, vector<4xi1>, vector<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op must specify array attr of size equal vector result rank}}
  %0 = vector.constant_mask [1, 2, 4] : vector<2x[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op only supports 'none set' or 'all set' scalable dimensions}}
  %0 = vector.constant_mask [1, 4] : vector<[2]x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op array attr of size out of bounds of vector result dimension size}}
  %0 = vector.constant_mask [1, 4, -9223372036854775808] : vector<2x2x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.constant_mask' op expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %0 = vector.constant_mask [1, 0] : vector<2x[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{array attr must have length 1 for 0-D vectors}}
  %0 = vector.constant_mask [] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{mask dim size must be either 0 or 1 for 0-D vectors}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op failed to verify that third operand acc and result have same element type}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> {a} : (vector<3x4xf32>, vector<4xf32>, vector<3xf32>) -> vector<i1>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<3xf32>, %arg2: vector<3x4xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 1 to have 2 number of outputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg2, %arg1 {a} : vector<3x4xf32>, vector<3x4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {a} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<[3]xf32>) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<3xf32>'}}
  %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> {a} : (vector<3x4xf32>, vector<4xf32>, vector<[3]xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op unsupported contraction type}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<minsi>} %arg0, %arg1, %arg2 {a} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 0 to have 3 number of inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {a} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<3xf32>, %arg2: vector<3x1xf32>) {
  // expected-error @below {{'vector.contract' op invalid contracting dimension map}}
  %0 = "vector.contract"(%arg2, %arg0, %arg1) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> {a} : (vector<3x1xf32>, vector<4xf32>, vector<3xf32>) -> vector<[3]xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<3xf32>, %arg2: vector<4x4xf32>) {
  // expected-error @below {{'vector.contract' op invalid batch dimension map}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg2, %arg1 : vector<3x4xf32>, vector<4x4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<8xf32>) {
  // expected-error @below {{'vector.contract' op expected indexing map 1 to have no symbols}}
  %0 = "vector.contract"(%arg0, %arg0, %arg1) <{indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1)[s0] -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<3x4xf32>, vector<3x4xf32>, vector<8xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["reduction", "reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<3x4xf32>, vector<3x4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @below {{array attribute}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @below {{unexpected iterator_type (window)}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @below {{expected at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%n: vector<4xsi32>, %k: si32) {
  // expected-error @below {{only supports signless integer types}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %n, %n, %k : vector<4xsi32>, vector<4xsi32> into si32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @below {{to be a projected permutation of its inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @below {{invalid indexing maps are non-invertible}}
  %0 = vector.contract {indexing_maps = [affine_map<(k, j) -> (k)>, affine_map<(k, j) -> (k)>, affine_map<(k, j) -> ()>], iterator_types = ["reduction", "parallel"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%w: vector<3x4xf32>, %v: vector<4xf32>, %u: vector<3xf32>) {
  // expected-error @below {{expected all dimensions to be either a LHS or a RHS dimension}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "parallel", "reduction"]} %w, %v, %u : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: index) {
  // expected-error @below {{'vector.create_mask' op must specify an operand for each result vector dimension}}
  %0 = vector.create_mask %arg0, %arg0, %arg0 : vector<2x[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.create_mask' op must specify exactly one operand for 0-D create_mask}}
  %0 = vector.create_mask  : vector<i1>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  %res1, %res2 = vector.deinterleave %arg0 : vector<2x[8]xf32> -> vector<1x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x8x1xf32>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the source vector has an even number of elements}}
  %res1, %res2 = vector.deinterleave %arg0 : vector<2x8x1xf32> -> vector<2x[4]xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>) {
  // expected-error @below {{'vector.expandload' op expected result dim to match mask dim}}
  %0 = vector.expandload %arg0[%arg1, %arg1], %arg2, %arg3 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<1x4xf32>
  return
}

// -----

func.func @f(%arg0: index, %arg1: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract' op failed to verify that operand and result have same element type}}
  %0 = vector.extract %arg1[1, %arg0] : vector<4xi1> from vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: index) {
  // expected-error @below {{'vector.extract' op expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %0 = vector.extract %arg0[9, %arg1] : f32 from vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract' op mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite}}
  %0 = "vector.extract"(%arg0) <{static_position = array<i64: 1, -9223372036854775808>}> : (vector<3x4xf32>) -> f32
  return
}

// -----

func.func @f(%arg0: index, %arg1: vector<4x4xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %arg1[1, %arg0, 2] : f32 from vector<4x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets, sizes and strides attributes of same size}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [], strides = [1]} : vector<3x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected result type to be 'vector<2x4xf32>'}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xf32> to vector<2x8x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected offsets dimension 0 to be confined to [0, 3)}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [9], sizes = [2], strides = [1]} : vector<3x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x3x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected sum(offsets, sizes) dimension 0 to be confined to [1, 3)}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<2x3x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [0]} : vector<3x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x2x8xf32>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected sizes dimension 1 to be confined to [1, 3)}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [1, 8], strides = [1, 1]} : vector<2x2x8xf32> to vector<1x[8]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected offsets attribute of rank no greater than vector rank}}
  %0 = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{to match the corresponding base size from the input vector (2 vs 4)}}
  %0 = vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%arg0: f32) {
  // expected-error @below {{'vector.from_elements' op failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  %0 = "vector.from_elements"(%arg0) : (f32) -> vector<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x8xf32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>, %arg4: vector<4xf32>) {
  // expected-error @below {{'vector.gather' op expected result dim to match indices dim}}
  %0 = vector.gather %arg0[%arg1, %arg1] [%arg2], %arg3, %arg4 : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%U: tensor<*xf32>, %d: vector<4xi32>, %m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{requires base to be a memref or ranked tensor type}}
  %0 = vector.gather %U[][%d], %m, %v : tensor<*xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%arg0: f32, %arg1: vector<3x4xf32>, %arg2: index) {
  // expected-error @below {{'vector.insert' op expected position attribute of rank no greater than dest vector rank}}
  %0 = vector.insert %arg0, %arg1 [%arg2, 3, -1] : f32 into vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: index, %arg2: vector<1xf32>) {
  // expected-error @below {{'vector.insert' op expected position attribute rank + source rank to match dest vector rank}}
  %0 = vector.insert %arg2, %arg0 [%arg1, 3] : vector<1xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%z: vector<f32>, %v: vector<4xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the source operand}}
  %0 = vector.insert %z, %v[0] : vector<f32> into vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %w: vector<3x4xf32>) {
  // expected-error @below {{expected position attribute rank to match the dest vector rank}}
  %0 = vector.insert %x, %w[0] : f32 into vector<3x4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @below {{smaller than the corresponding dest vector dimension}}
  %0 = vector.insert %x, %v[4] : f32 into vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<3x4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected offsets of same size as destination vector rank}}
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [0, 0, 0], strides = [1]} : vector<4xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<[4]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)}}
  %0 = vector.insert_strided_slice %arg1, %arg0 {offsets = [2, 0], strides = [1]} : vector<[4]xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<3x4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected strides of same size as source vector rank}}
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [2, 0], strides = [1, 1]} : vector<4xf32> into vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<3x4xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op failed to verify that operand #0 and result have same element type}}
  %0 = "vector.insert_strided_slice"(%arg0, %arg1) <{offsets = [2, 0], strides = [1]}> : (vector<4xf32>, vector<3x4xf32>) -> vector<4xi1>
  return
}

// -----

func.func @f(%arg0: vector<[8]xf32>, %arg1: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 9)}}
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [1, 1], strides = [1]} : vector<[8]xf32> into vector<2x[8]xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>, %S: vector<[8]xf32>) {
  // expected-error @below {{to match the corresponding base size from the input vector (4 vs 8)}}
  %0 = vector.insert_strided_slice %s, %S {offsets = [0], strides = [1]} : vector<[4]xf32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%w: vector<3x4xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expected source rank to be no greater than destination rank}}
  %0 = vector.insert_strided_slice %w, %v {offsets = [0], strides = [1, 1]} : vector<3x4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.interleave' op failed to verify that type of 'result' is double the width of the inputs}}
  %0 = vector.interleave %arg0, %arg0 : vector<2x[8]xf32> -> vector<2x[16]xi32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index) {
  // expected-error @below {{'vector.load' op requires 2 indices}}
  %0 = vector.load %arg0[%arg1] {alignment = 16 : i64, nontemporal = true} : memref<?x8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: index, %arg1: memref<vector<4xf32>>) {
  // expected-error @below {{'vector.load' op destination memref has lower rank than the result vector}}
  %0 = vector.load %arg1[%arg0, %arg0] {alignment = 16 : i64, nontemporal = true} : memref<vector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: index, %arg1: memref<?x8xf16>) {
  // expected-error @below {{'vector.load' op base and result element types should match}}
  %0 = vector.load %arg1[%arg0, %arg0] {alignment = 16 : i64, nontemporal = true} : memref<?x8xf16>, vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<2xvector<4xf32>>, %arg1: index) {
  // expected-error @below {{'vector.load' op base memref and result vector types should match}}
  %0 = vector.load %arg0[%arg1] : memref<2xvector<4xf32>>, vector<3xf32>
  return
}

// -----

func.func @f(%q: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  %0 = vector.load %q[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: memref<?xf32>, %arg3: index, %arg4: f32) {
  // expected-error @below {{'vector.mask' op expects number of results to match mask region yielded values}}
  %0 = "vector.mask"(%arg0, %arg1) ({
    %1 = "vector.transfer_read"(%arg2, %arg3, %arg4) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, f32) -> vector<4xf32>
    "vector.yield"(%1, %1) : (vector<4xf32>, vector<4xf32>) -> ()
  }) : (vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: memref<?xf32>, %arg3: index, %arg4: f32, %arg5: vector<4xf32>) {
  // expected-error @below {{'vector.mask' op expects all the results from the MaskableOpInterface to match all the values returned by the terminator}}
  %0 = "vector.mask"(%arg0, %arg1) ({
    %1 = "vector.transfer_read"(%arg2, %arg3, %arg4) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>, index, f32) -> vector<4xf32>
    "vector.yield"(%arg5) : (vector<4xf32>) -> ()
  }) : (vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: memref<?xf32>, %arg3: index, %arg4: f32) {
  // expected-error @below {{'vector.mask' op expects result type to match maskable operation result type}}
  %0 = "vector.mask"(%arg0, %arg1) ({
    %1 = vector.transfer_read %arg2[%arg3], %arg4 : memref<?xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4xi1>, vector<4xf32>) -> vector<4x2xf32>
  return
}

// -----

func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4x3xi1>, %arg4: vector<i1>) {
  // expected-error @below {{'vector.mask' op expects a 'vector<4xi1>' mask for the maskable operation}}
  %0 = "vector.mask"(%arg3, %arg4) ({
    %1 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4x3xi1>, vector<i1>) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xi1>, %arg1: memref<?xf32>, %arg2: index, %arg3: f32, %arg4: vector<3x4xf32>) {
  // expected-error @below {{'vector.mask' op expects passthru type to match result type}}
  %0 = "vector.mask"(%arg0, %arg4) ({
    %1 = vector.transfer_read %arg1[%arg2], %arg3 : memref<?xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4xi1>, vector<3x4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xi1>, %arg1: vector<4xf32>, %arg2: memref<?xf32>, %arg3: index) {
  // expected-error @below {{'vector.mask' op doesn't expect a passthru argument for this maskable operation}}
  "vector.mask"(%arg0, %arg0) ({
    vector.transfer_write %arg1, %arg2[%arg3] : vector<4xf32>, memref<?xf32>
    vector.yield
  }) {a} : (vector<4xi1>, vector<4xi1>) -> ()
  return
}

// -----

func.func @f(%m: vector<4xi1>, %x: f32) {
  // expected-error @below {{expects only one operation to mask}}
  vector.mask %m { vector.print %x : f32 vector.print %x : f32 } : vector<4xi1>
  return
}

// -----

func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{expects a MaskableOpInterface within the mask region}}
  %0 = vector.mask %m { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{expects a result if passthru operand is provided}}
  vector.mask %m, %v { } : vector<4xi1>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi1>) {
  // expected-error @below {{'vector.maskedload' op expected result shape to match mask shape}}
  %0 = vector.maskedload %arg0[%arg1, %arg1], %arg3, %arg2 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>) {
  // expected-error @below {{'vector.maskedload' op expected pass_thru of same type as result type}}
  %0 = vector.maskedload %arg0[%arg1, %arg1], %arg2, %arg3 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%arg0: index, %arg1: vector<4xf32>, %arg2: memref<?x8xi32>, %arg3: vector<[4]xi1>) {
  // expected-error @below {{'vector.maskedload' op base and result element type should match}}
  %0 = vector.maskedload %arg2[%arg0, %arg0], %arg3, %arg1 : memref<?x8xi32>, vector<[4]xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4x3xf32>) {
  // expected-error @below {{'vector.maskedstore' op expected valueToStore shape to match mask shape}}
  vector.maskedstore %arg0[%arg1, %arg1], %arg2, %arg3 {alignment = 8 : i64} : memref<?x8xf32>, vector<4xi1>, vector<4x3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3xf32>, %arg1: vector<4x3x4xf32>) {
  // expected-error @below {{'vector.multi_reduction' op destination type 'vector<3xf32>' is incompatible with source type 'vector<4x3x4xf32>'}}
  %0 = vector.multi_reduction <maximumf>, %arg1, %arg0 [1] : vector<4x3x4xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<3x4xf32>, %arg2: vector<1xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected #1 operand dim to match result dim #1}}
  %0 = "vector.outerproduct"(%arg2, %arg0, %arg1) <{kind = #vector.kind<minnumf>}> : (vector<1xf32>, vector<4xf32>, vector<3x4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3xf32>, %arg1: vector<4xf32>, %arg2: vector<3x4xf32>) {
  // expected-error @below {{'vector.outerproduct' op unsupported outerproduct type}}
  %0 = vector.outerproduct %arg0, %arg1, %arg2 {kind = #vector.kind<minsi>} : vector<3xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3xf32>, %arg1: vector<4xf32>, %arg2: vector<3x4xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 2-d vector result}}
  %0 = "vector.outerproduct"(%arg0, %arg1, %arg2) <{kind = #vector.kind<minnumf>}> : (vector<3xf32>, vector<4xf32>, vector<3x4xf32>) -> vector<3x4x8xf32>
  return
}

// -----

func.func @f(%arg0: vector<3xf32>, %arg1: vector<4xf32>, %arg2: vector<3x4xindex>) {
  // expected-error @below {{'vector.outerproduct' op expected operand #3 of same type as result type}}
  %0 = "vector.outerproduct"(%arg0, %arg1, %arg2) <{kind = #vector.kind<xor>}> : (vector<3xf32>, vector<4xf32>, vector<3x4xindex>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<3x4xf32>, %arg2: vector<1x3xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #1}}
  %0 = "vector.outerproduct"(%arg2, %arg0, %arg1) <{kind = #vector.kind<minnumf>}> : (vector<1x3xf32>, vector<4xf32>, vector<3x4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3xf32>, %arg1: vector<3x4xf32>, %arg2: vector<4xi32>) {
  // expected-error @below {{'vector.outerproduct' op failed to verify that rhs operand and result have same element type}}
  %0 = vector.outerproduct %arg0, %arg2, %arg1 {kind = #vector.kind<minnumf>} : vector<3xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%arg0: vector<[4]xf32>, %arg1: vector<4x3xi1>) {
  // expected-error @below {{'vector.outerproduct' op failed to verify that lhs operand and result have same element type}}
  %0 = "vector.outerproduct"(%arg1, %arg0) <{kind = #vector.kind<add>}> : (vector<4x3xi1>, vector<[4]xf32>) -> vector<3x[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected at least 2 operands}}
  %0 = vector.outerproduct %v : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @below {{expected vector type for operand #1}}
  %0 = vector.outerproduct %x, %v : f32, vector<4xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>, %v: vector<4xf32>) {
  // expected-error @below {{expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print str "done" punctuation <no_punctuation>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{'vector.reduction' op failed to verify that dest and acc have the same type}}
  %0 = "vector.reduction"(%arg0, %arg1) <{fastmath = #arith.fastmath<reassoc>, kind = #vector.kind<maxnumf>}> : (vector<4xf32>, memref<4xf32, strided<[2]>>) -> f32
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: f32) {
  // expected-error @below {{'vector.reduction' op unsupported reduction type ''f32'' for kind 'minui'}}
  %0 = vector.reduction <minui>, %arg0, %arg1 fastmath<reassoc> : vector<4xf32> into f32
  return
}

// -----

func.func @f(%arg0: f32, %arg1: vector<1x4xf32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction rank: 2}}
  %0 = vector.reduction <add>, %arg1, %arg0 fastmath<reassoc> : vector<1x4xf32> into f32
  return
}

// -----

func.func @f(%arg0: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.extract' op failed to verify that position is a multiple of the result length.}}
  %0 = vector.scalable.extract %arg0[-1] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: vector<[8]xf32>) {
  // expected-error @below {{'vector.scalable.insert' op failed to verify that position is a multiple of the source length.}}
  %0 = vector.scalable.insert %arg0, %arg1[3] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>) {
  // expected-error @below {{'vector.scan' op incompatible input/initial value shapes}}
  %dest, %accumulated_value = vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<3x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>) {
  // expected-error @below {{'vector.scan' op reduction dimension 9 has to be less than 2}}
  %dest, %accumulated_value = vector.scan <add>, %arg0, %arg1 {inclusive = true, reduction_dim = 9 : i64} : vector<3x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{initial value rank 1 has to be equal to 0}}
  %0:2 = vector.scan <add>, %v, %v {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %z: vector<f32>) {
  // expected-error @below {{unsupported reduction type 'f32' for kind 'or'}}
  %0:2 = vector.scan <or>, %v, %z {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>, %arg4: vector<4x4xi32>) {
  // expected-error @below {{'vector.scatter' op expected valueToStore dim to match indices dim}}
  vector.scatter %arg0[%arg1, %arg1] [%arg4], %arg2, %arg3 : memref<?x8xf32>, vector<4x4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different number of elements at source (16) and result (128)}}
  %0 = vector.shape_cast %arg0 : vector<2x[8]xf32> to vector<16x8xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x8xf32>) {
  // expected-error @below {{'vector.shape_cast' op has different number of scalable dims at source (0) and result (1)}}
  %0 = vector.shape_cast %arg0 : vector<2x8xf32> to vector<[16]xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf16>) {
  // expected-error @below {{'vector.shape_cast' op has different source and result element types}}
  %0 = vector.shape_cast %arg0 : vector<2x[8]xf16> to vector<[16]xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.shuffle' op rank mismatch}}
  %0 = "vector.shuffle"(%arg0, %arg0) <{mask = array<i64: 5, -1>}> : (vector<3x4xf32>, vector<3x4xf32>) -> vector<2x3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.shuffle' op mask length mismatch}}
  %0 = "vector.shuffle"(%arg0, %arg0) <{mask = array<i64: -1>}> : (vector<3x4xf32>, vector<3x4xf32>) -> vector<8x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4x4xi1>) {
  // expected-error @below {{'vector.shuffle' op failed to verify that second operand v2 and result have same element type}}
  %0 = vector.shuffle %arg0, %arg1 [5, -1] : vector<3x4xf32>, vector<4x4xi1>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @below {{'vector.shuffle' op failed to verify that first operand v1 and result have same element type}}
  %0 = "vector.shuffle"(%arg0, %arg0) <{mask = array<i64: 5, -1>}> : (vector<3x4xf32>, vector<3x4xf32>) -> vector<4xi1>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{mask index #2 out of range}}
  %0 = vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%w: vector<3x4xf32>) {
  // expected-error @below {{dimension mismatch}}
  %0 = "vector.shuffle"(%w, %w) <{mask = array<i64: 0>}> : (vector<3x4xf32>, vector<3x4xf32>) -> vector<1x3xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: vector<4xsi32>) {
  // expected-error @below {{'vector.store' op base and valueToStore element type should match}}
  vector.store %arg2, %arg0[%arg1, %arg1] : memref<?x8xf32>, vector<4xsi32>
  return
}

// -----

func.func @f(%arg0: index, %arg1: vector<1x4xf32>, %arg2: memref<3x2xvector<4xf32>>) {
  // expected-error @below {{'vector.store' op base memref and valueToStore vector types should match}}
  vector.store %arg1, %arg2[%arg0] : memref<3x2xvector<4xf32>>, vector<1x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<2xvector<4xf32>>, %arg1: index, %arg2: vector<4x1xf32>) {
  // expected-error @below {{'vector.store' op source memref has lower rank than the vector to store}}
  vector.store %arg2, %arg0[%arg1] : memref<2xvector<4xf32>>, vector<4x1xf32>
  return
}

// -----

func.func @f(%arg0: index, %arg1: f32, %arg2: memref<?x8xf32>) {
  // expected-error @below {{'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0, d1) -> (d1)> vs inBounds of size: 0}}
  %0 = "vector.transfer_read"(%arg2, %arg0, %arg0, %arg1) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (memref<?x8xf32>, index, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: f32) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map with result dims of the same rank as the vector type}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg1, %arg2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (memref<?x8xf32>, index, index, f32) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: i1) {
  // expected-error @below {{'vector.transfer_read' op requires formal padding and source of the same elemental type}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg1, %arg2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (memref<?x8xf32>, index, index, i1) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: f32) {
  // expected-error @below {{'vector.transfer_read' op requires permutation_map without symbols}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = affine_map<(d0, d1)[s0] -> (d1)>} : memref<?x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?x8xf32>, %arg1: index, %arg2: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{'vector.transfer_read' op requires valid padding vector elemental type}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg1, %arg2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (memref<?x8xf32>, index, index, memref<4xf32, strided<[2]>>) -> vector<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x8xf32>, %arg1: index, %arg2: f32, %arg3: vector<4x4xi1>) {
  // expected-error @below {{'vector.transfer_read' op inferred mask type ('vector<[4]xi1>') and mask operand type ('vector<4x4xi1>') don't match}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg1, %arg2, %arg3) <{in_bounds = [true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, d0)>}> : (tensor<?x8xf32>, index, index, f32, vector<4x4xi1>) -> vector<[3]x[4]xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x8xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map with input dims of the same rank as the source type}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1, d2) -> (0, d0)>} : tensor<?x8xf32>, vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?xvector<4xf32>>, %arg1: index, %arg2: vector<3x4xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires source element type and padding type to match.}}
  %0 = "vector.transfer_read"(%arg0, %arg1, %arg2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xvector<4xf32>>, index, vector<3x4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<?xvector<4xf32>>, %arg1: index, %arg2: vector<4xf32>) {
  // expected-error @below {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source}}
  %0 = vector.transfer_read %arg0[%arg1], %arg2 : memref<?xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @f(%arg0: f32, %arg1: tensor<index>) {
  // expected-error @below {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  %0 = "vector.transfer_read"(%arg1, %arg0) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 0, 1, 0>, permutation_map = affine_map<() -> ()>}> : (tensor<index>, f32) -> vector<f32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @below {{requires two types}}
  %0 = vector.transfer_read %b[%i], %x : memref<?xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %i: index, %x: f32) {
  // expected-error @below {{requires memref or ranked tensor type}}
  %0 = vector.transfer_read %v[%i], %x : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @below {{expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %b[%i], %x : memref<?xf32>, vector<3x4xf32>
  return
}

// -----

func.func @f(%e: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>, %m: vector<4xi1>) {
  // expected-error @below {{does not support masks with vector element type}}
  %0 = vector.transfer_read %e[%i], %v, %m : memref<?xvector<4xf32>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32, %m: vector<4xi1>) {
  // expected-error @below {{expected the same rank for the vector and the results of the permutation map}}
  %0 = vector.transfer_read %b[%i], %x, %m {permutation_map = affine_map<(i) -> (i)>} : memref<?xf32>, vector<3x4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @below {{masked attribute has been removed}}
  %0 = vector.transfer_read %b[%i], %x {masked = [true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @below {{requires a projected permutation_map}}
  %0 = vector.transfer_read %b[%i], %x {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: memref<?x8xf32>, %arg2: index, %arg3: vector<4xi1>) {
  // expected-error @below {{'vector.transfer_write' op should not have broadcast dimensions}}
  "vector.transfer_write"(%arg0, %arg1, %arg2, %arg2, %arg3) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = affine_map<(d0, d1) -> (d1, 0)>}> {a} : (vector<4xf32>, memref<?x8xf32>, index, index, vector<4xi1>) -> ()
  return
}

// -----

func.func @f(%x: f32, %b: memref<?xf32>, %i: index) {
  // expected-error @below {{requires vector type}}
  vector.transfer_write %x, %b[%i] : f32, memref<?xf32>
  return
}

// -----

func.func @f(%w: vector<3x4xf32>, %B: memref<?x?xf32>, %i: index) {
  // expected-error @below {{found one dim used more than once}}
  vector.transfer_write %w, %B[%i, %i] {permutation_map = affine_map<(i, j) -> (i, i)>} : vector<3x4xf32>, memref<?x?xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x2x8xf32>) {
  // expected-error @below {{'vector.transpose' op vector result rank mismatch: 2}}
  %0 = vector.transpose %arg0, [1, 0] : vector<2x2x8xf32> to vector<[8]x3xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.transpose' op transposition index out of range: -9223372036854775808}}
  %0 = vector.transpose %arg0, [-9223372036854775808, 0] : vector<2x[8]xf32> to vector<[8]x2xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.transpose' op transposition length mismatch: 3}}
  %0 = vector.transpose %arg0, [1, 2, 0] : vector<2x[8]xf32> to vector<[8]x2xf32>
  return
}

// -----

func.func @f(%arg0: vector<2x[8]xf32>) {
  // expected-error @below {{'vector.transpose' op dimension size mismatch at: 0}}
  %0 = vector.transpose %arg0, [1, 0] : vector<2x[8]xf32> to vector<8x1xf32>
  return
}

// -----

func.func @f(%w: vector<3x4xf32>) {
  // expected-error @below {{duplicate position index: 0}}
  %0 = vector.transpose %w, [0, 0] : vector<3x4xf32> to vector<3x3xf32>
  return
}

// -----

func.func @f(%arg0: memref<2x3x4xf32>) {
  // expected-error @below {{'vector.type_cast' op expects result and operand with same underlying scalar type: 'memref<2xindex>'}}
  %0 = vector.type_cast %arg0 : memref<2x3x4xf32> to memref<2xindex>
  return
}

// -----

func.func @f(%arg0: memref<4x2x3x4xf32>) {
  // expected-error @below {{'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<2xvector<3x4xf32>>'}}
  %0 = vector.type_cast %arg0 : memref<4x2x3x4xf32> to memref<2xvector<3x4xf32>>
  return
}

// -----

func.func @f(%q: memref<8xf32, strided<[2]>>) {
  // expected-error @below {{expects operand to be a memref with identity layout}}
  %0 = vector.type_cast %q : memref<8xf32, strided<[2]>> to memref<vector<8xf32>>
  return
}

// -----

func.func @f(%W: memref<4xf32>) {
  // expected-error @below {{expects result to be a memref with identity layout}}
  %0 = vector.type_cast %W : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%W: memref<4xf32>) {
  // expected-error @below {{expects result in same memory space}}
  %0 = vector.type_cast %W : memref<4xf32> to memref<vector<4xf32>, 1>
  return
}
