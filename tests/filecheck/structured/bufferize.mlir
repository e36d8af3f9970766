// RUN: ods-opt %s --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --canonicalize --buffer-deallocation-pipeline | filecheck %s
// RUN: ods-opt %s --one-shot-bufferize | filecheck %s --check-prefix=INSIDE

// The argument is copied once, and the loop copies nothing.
// CHECK-LABEL: @updates_one_slice(%arg0: memref<8x4xf32>) -> memref<8x4xf32>
// CHECK: %[[OWN:.*]] = memref.alloc()
// CHECK-NEXT: memref.copy %arg0, %[[OWN]]
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8 {
// CHECK-NEXT: %[[ROW:.*]] = memref.subview %[[OWN]]
// CHECK-NEXT: linalg.exp ins(%[[ROW]] : {{.*}}) outs(%[[ROW]] :
// CHECK-NEXT: }
// CHECK-NEXT: return %[[OWN]]
// INSIDE-LABEL: @updates_one_slice(%arg0: tensor<8x4xf32>) -> tensor<8x4xf32>
// INSIDE-NEXT: bufferization.to_buffer %arg0 read_only
// INSIDE: bufferization.to_tensor
func.func @updates_one_slice(%x: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %y = affine.for %i = 0 to 8 iter_args(%t = %x) -> tensor<8x4xf32> {
    %row = tensor.extract_slice %t[%i, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>
    %new = linalg.exp ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) -> tensor<4xf32>
    %next = tensor.insert_slice %new into %t[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
    affine.yield %next : tensor<8x4xf32>
  }
  return %y : tensor<8x4xf32>
}

// CHECK-LABEL: @keeps_what_is_read_later
// CHECK: linalg.fill {{.*}} outs(%[[OLD:.*]] : memref
// CHECK: memref.copy %[[OLD]], %[[NEW:.*]] : memref<4xf32> to
// CHECK-NEXT: memref.store %arg1, %[[NEW]]
// CHECK-NEXT: memref.load %[[OLD]]
// CHECK-NEXT: memref.dealloc %[[OLD]]
// CHECK-NEXT: return %[[NEW]]
func.func @keeps_what_is_read_later(%a: f32, %b: f32, %i: index, %j: index) -> (tensor<4xf32>, f32) {
  %old = tensor.splat %a : tensor<4xf32>
  %filled = linalg.fill ins(%a : f32) outs(%old : tensor<4xf32>) -> tensor<4xf32>
  %new = tensor.insert %b into %filled[%i] : tensor<4xf32>
  %x = tensor.extract %filled[%j] : tensor<4xf32>
  return %new, %x : tensor<4xf32>, f32
}

// A tensor that grows gets a new buffer in each iteration, which frees the last one.
// CHECK-LABEL: @grows
// CHECK: affine.for {{.*}} iter_args(%[[LAST:.*]] = %{{.*}}) -> (memref<?xf32>)
// CHECK: memref.dealloc %[[LAST]]
// CHECK: affine.yield
func.func @grows(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = affine.for %i = 0 to 3 iter_args(%t = %x) -> tensor<?xf32> {
    %both = tensor.concat dim(0) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    affine.yield %both : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}
