// RUN: ods-opt %s --split-input-file --verify-diagnostics --empty-tensor-to-alloc-tensor \
// RUN:   --convert-bufferization-to-memref | filecheck %s

// CHECK-LABEL: @lowered
// CHECK: %[[EMPTY:.*]] = bufferization.alloc_tensor(%arg1) : tensor<?xf32>
// CHECK: %[[COPY:.*]] = memref.alloc()
// CHECK-NEXT: memref.copy %arg0, %[[COPY]]
// CHECK-NEXT: scf.if %arg2 {
// CHECK-NEXT: memref.dealloc %arg0
// CHECK: return %[[EMPTY]], %[[COPY]]
func.func @lowered(%buffer: memref<4xf32>, %size: index, %is_owned: i1) -> (tensor<?xf32>, memref<4xf32>) {
  %empty = tensor.empty(%size) : tensor<?xf32>
  %copy = bufferization.clone %buffer : memref<4xf32> to memref<4xf32>
  bufferization.dealloc (%buffer : memref<4xf32>) if (%is_owned)
  return %empty, %copy : tensor<?xf32>, memref<4xf32>
}

// -----

func.func @may_be_one_buffer(%a: memref<4xf32>, %b: memref<4xf32>, %is_owned: i1) {
  // expected-error @+1 {{failed to legalize operation 'bufferization.dealloc'}}
  bufferization.dealloc (%a, %b : memref<4xf32>, memref<4xf32>) if (%is_owned, %is_owned)
  return
}
