// RUN: ods-opt %s --split-input-file --verify-diagnostics
// MLIR gives two errors for each of the first two. The others it misprints, or checks against undefined numbers.

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{shapes do not match}}
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{element types do not match}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32) {
  // expected-error @below {{takes more from dimension 0 than it has}}
  %0 = tensor.pad %t low[-3] high[-3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %x: f32, %n: index) {
  // expected-error @below {{expected 0 dynamic low padding values}}
  %0 = "tensor.pad"(%t, %n) <{operandSegmentSizes = array<i32: 1, 1, 0>, static_low = array<i64: 0>, static_high = array<i64: 0>}> ({
  ^bb0(%i: index):
    tensor.yield %x : f32
  }) : (tensor<4xf32>, index) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<*xf32>) {
  // expected-error @below {{needs ranked tensors, but got 'tensor<*xf32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<*xf32> into tensor<4xf32>
  return
}
