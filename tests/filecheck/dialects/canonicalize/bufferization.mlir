// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @round_trips(%t: tensor<4xf32>, %m: memref<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>, memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>) {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %0 = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %1 = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  %tensor = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %2 = bufferization.to_buffer %tensor : tensor<4xf32> to memref<4xf32>
  %3 = bufferization.to_buffer %tensor : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, memref<4xf32>, memref<4xf32, strided<[?], offset: ?>>
}
// CHECK-LABEL: @round_trips(
// CHECK: memref.store
// CHECK-NEXT: %1 = bufferization.to_tensor %0
// CHECK-NEXT: %cast = memref.cast %arg1
// CHECK-NEXT: return %arg0, %1, %arg1, %cast

// -----

func.func @sizes(%n: index, %m: memref<?xf32>, %t: tensor<4xf32>) -> (tensor<?x?xf32>, index, index, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = bufferization.alloc_tensor(%c1, %n) : tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  %tensor = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %2 = tensor.dim %tensor, %c0 : tensor<?xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %3 = bufferization.to_buffer %vague : tensor<?xf32> to memref<?xf32>
  return %0, %1, %2, %3 : tensor<?x?xf32>, index, index, memref<?xf32>
}
// CHECK-LABEL: @sizes(
// CHECK: bufferization.alloc_tensor(%arg0) : tensor<1x?xf32>
// CHECK: %dim = memref.dim %arg1, %c0
// CHECK-NEXT: bufferization.to_buffer %arg2 : tensor<4xf32> to memref<4xf32>
// CHECK: return %cast, %arg0, %dim,

// -----

func.func @deallocations(%a: memref<4xf32>, %b: memref<4xf32>, %c: i1, %d: i1) -> (i1, memref<4xf32>) {
  %false = arith.constant false
  %0 = bufferization.dealloc (%a : memref<4xf32>) if (%false) retain (%b : memref<4xf32>)
  bufferization.dealloc (%a, %b, %a : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%c, %false, %d)
  %unused = bufferization.clone %b : memref<4xf32> to memref<4xf32>
  %vague = memref.cast %b : memref<4xf32> to memref<?xf32>
  %1 = bufferization.clone %vague : memref<?xf32> to memref<4xf32>
  return %0, %1 : i1, memref<4xf32>
}
// CHECK-LABEL: @deallocations(
// CHECK: %0 = arith.ori %arg2, %arg3
// CHECK-NEXT: bufferization.dealloc (%arg0 : memref<4xf32>) if (%0)
// CHECK-NEXT: %1 = bufferization.clone %arg1 : memref<4xf32> to memref<4xf32>
// CHECK-NEXT: return %false, %1

// -----

func.func @materialization(%t: tensor<4xf32>, %u: tensor<4xf32>, %m: memref<4xf32>) {
  %unused = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// CHECK-LABEL: @materialization(
// CHECK-NEXT: bufferization.materialize_in_destination %arg0 in writable %arg2
// CHECK-NEXT: return
