// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%a: i32):
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%a: index):
    tensor.yield %a : index
  } : tensor<4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: tensor<4xf32>) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<4xf32>', specified resultType is 'tensor<6xf32>'}}
  %0 = tensor.pad %v low[1, 1] high[1] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%x: f32, %v: tensor<4xf32>) {
  // expected-error @below {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<7xf32>'}}
  %0 = tensor.pad %v low[1] high[2] {
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32, %v: tensor<4xf32>) {
  // expected-error @below {{expected the block to have 1 arguments}}
  %0 = tensor.pad %v low[1] high[1] {
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%x: f32, %v: tensor<4xf32>) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %0 = tensor.pad %v low[1] high[1] {
  ^bb0(%a: i8):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{expected yield type to match shape element type}}
  %0 = tensor.pad %v low[1] high[1] {
  ^bb0(%a: index):
    tensor.yield %a : index
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expects parent op to be one of 'tensor.generate, tensor.pad'}}
  tensor.yield %x : f32
  ^next:
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>) {
  // expected-error @below {{rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %v, %t : (tensor<4xf32>, tensor<4x8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %n: tensor<4x8xi32>) {
  // expected-error @below {{inputs and result element type must match}}
  %0 = tensor.concat dim(0) %t, %n : (tensor<4x8xf32>, tensor<4x8xi32>) -> tensor<8x8xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %v : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{result type 'tensor<7xf32>'does not match inferred shape 'tensor<8xf32>' static sizes}}
  %0 = tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%i: index, %t: tensor<4x8xf32>) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[%i] : tensor<4x8xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %t: tensor<4x8xf32>) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %x into %t[%i] : tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{gather_dims must be non-empty}}
  %0 = tensor.gather %t[%c] gather_dims([]) : (tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{gather_dims overflow source rank}}
  %0 = tensor.gather %v[%c] gather_dims([0, 1]) : (tensor<4xf32>, tensor<5x2xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{gather_dims value must be non-negative}}
  %0 = tensor.gather %t[%c] gather_dims([-1, 0]) : (tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%c] gather_dims([1, 0]) : (tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{result type mismatch: expected 'tensor<5x1x1xf32>' or its rank-reduced variant 'tensor<5xf32>' (got: 'tensor<5x1xf32>')}}
  %0 = tensor.gather %t[%c] gather_dims([0, 1]) : (tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<5x1xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{scatter_dims value must be smaller than dest rank}}
  %0 = tensor.scatter %v into %t[%c] scatter_dims([0, 2]) unique : (tensor<4xf32>, tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %0 = tensor.scatter %v into %t[%c] scatter_dims([0, 1]) : (tensor<4xf32>, tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>, %c: tensor<5x2xindex>) {
  // expected-error @below {{source type mismatch: expected 'tensor<5x1x1xf32>' or its rank-reduced variant 'tensor<5xf32>' (got: 'tensor<4xf32>')}}
  %0 = tensor.scatter %v into %t[%c] scatter_dims([0, 1]) unique : (tensor<4xf32>, tensor<4x8xf32>, tensor<5x2xindex>) -> tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (1 vs 2) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0] [4, 8] [1, 1] : tensor<4x8xf32> to tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0, 0] [4, 8] [1] : tensor<4x8xf32> to tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<4x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %v[-1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %v[0] [2] [1] : tensor<4xf32> to tensor<2x1xf32>
  return
}

// -----

func.func @f(%i: index, %v: tensor<4xf32>) {
  // expected-error @below {{expected type to be 'tensor<?xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %v[0] [%i] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %v[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %0 = tensor.extract_slice %v[1] [2] [3] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%i: index, %v: tensor<4xf32>) {
  // expected-error @below {{expected the number of 'sizes' to match the number of dynamic entries in 'static_sizes' (1 vs 0)}}
  %0 = "tensor.extract_slice"(%v, %i) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<4xf32>, index) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 4 >= 4}}
  %0 = tensor.insert_slice %v into %t[4, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %v: tensor<4xf32>) {
  // expected-error @below {{expected type to be 'tensor<2x4xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.insert_slice %v into %t[0, 0] [2, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<5xf32>' are cast incompatible}}
  %0 = tensor.cast %v : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<*xi32>' are cast incompatible}}
  %0 = tensor.cast %v : tensor<4xf32> to tensor<*xi32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<4xi16>' are cast incompatible}}
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %shape: tensor<1xi32>) {
  // expected-error @below {{element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %t(%shape) : (tensor<4x8xf32>, tensor<1xi32>) -> tensor<32xi32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %shape: tensor<1xi32>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%shape) : (tensor<4x8xf32>, tensor<1xi32>) -> tensor<31xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %any: tensor<?xi32>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%any) : (tensor<4x8xf32>, tensor<?xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %shape: tensor<1xi32>) {
  // expected-error @below {{length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%shape) : (tensor<4x8xf32>, tensor<1xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected the expanded type, 'tensor<32xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<4x8xf32>'.}}
  %0 = tensor.expand_shape %t [[0]] output_shape [32] : tensor<4x8xf32> into tensor<32xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[0, 1], []] : tensor<4x8xf32> into tensor<32x1xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<4x8xf32> into tensor<32xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.}}
  %0 = tensor.collapse_shape %t [[0]] : tensor<4x8xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[1], [0]] : tensor<4x8xf32> into tensor<8x4xf32>
  return
}

// -----

func.func @f(%d: tensor<?x8xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %d [[0, 1]] : tensor<?x8xf32> into tensor<32xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<32xf32>', but got 'tensor<32xi32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<32xi32>
  return
}
