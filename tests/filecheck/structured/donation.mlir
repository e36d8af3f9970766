// RUN: ods-opt %s --split-input-file --verify-diagnostics --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --canonicalize | filecheck %s

!t = tensor<64xf32>

// CHECK-LABEL: @one_element(%arg0: memref<64xf32>, %arg1: index, %arg2: f32) {
// CHECK-NEXT: memref.store %arg2, %arg0[%arg1]
// CHECK-NEXT: return{{$}}
func.func @one_element(%cache: tensor<64xf32> {odsc.donated_to = 0}, %at: index, %x: f32) -> tensor<64xf32> {
  %new = tensor.insert %x into %cache[%at] : tensor<64xf32>
  return %new : tensor<64xf32>
}

// Each result goes to its own argument, not to the first input that is free.
// CHECK-LABEL: @momentum
// CHECK-NEXT: linalg.generic {{.*}} outs(%arg1, %arg0 :
// CHECK-NOT: memref.
// CHECK: return{{$}}
func.func @momentum(%w: !t {odsc.donated_to = 0}, %m: !t {odsc.donated_to = 1}, %g: !t) -> (!t, !t) {
  %m1 = arith.addf %g, %m : !t
  %w1 = arith.subf %m1, %w : !t
  return %w1, %m1 : !t, !t
}

// CHECK-LABEL: @old_value_is_returned
// CHECK: memref.copy %arg0, %[[OLD:.*]] : memref
// CHECK: return %[[OLD]]
func.func @old_value_is_returned(%x: !t {odsc.donated_to = 1}, %y: !t) -> (!t, !t) {
  return %x, %y : !t, !t
}

// CHECK-LABEL: @loop_carries_two
// CHECK-NOT: memref.
// CHECK: linalg.generic {{.*}} outs(%arg1, %arg0 :
// CHECK-NOT: {{memref\.|linalg.generic}}
// CHECK: return
func.func @loop_carries_two(%x: !t {odsc.donated_to = 0}, %y: !t {odsc.donated_to = 1}) -> (!t, !t) {
  %r:2 = affine.for %i = 0 to 8 iter_args(%a = %x, %b = %y) -> (!t, !t) {
    %sum = arith.addf %a, %b : !t
    %product = arith.mulf %sum, %b : !t
    affine.yield %product, %sum : !t, !t
  }
  return %r#0, %r#1 : !t, !t
}

// -----

// expected-error @+1 {{argument #0 must be donated to a result of its own, of the same static tensor type}}
func.func @other_type(%x: tensor<4xf32> {odsc.donated_to = 0}, %y: tensor<2xf32>) -> tensor<2xf32> {
  return %y : tensor<2xf32>
}

// -----

// expected-error @+1 {{has a donated argument, so nothing in its module may call it}}
func.func @called(%x: tensor<4xf32> {odsc.donated_to = 0}) -> tensor<4xf32> {
  %y = call @called(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
