// RUN: ods-opt %s --split-input-file --verify-diagnostics --canonicalize | filecheck %s

// The custom form would turn this product into a sum.
func.func @other_body(%m: memref<4xf32>) {
  "linalg.add"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %x, %y : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.add"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %y, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}
// CHECK-LABEL: @other_body(
// CHECK-NEXT:   "linalg.add"
// CHECK:          arith.mulf
// CHECK:        linalg.add ins(

// -----

func.func @contradicting_casts(%a: memref<4xf32>, %b: memref<5xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.copy ins(%0 : memref<?xf32>) outs(%b : memref<5xf32>)
  return
}
// CHECK-LABEL: @contradicting_casts(
// CHECK:        linalg.copy ins(%cast : memref<?xf32>)

// -----

func.func @converting_copy(%s: f32, %a: tensor<4xf32>, %b: tensor<4xf16>) -> tensor<4xf16> {
  %0 = linalg.fill ins(%s : f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.copy ins(%0 : tensor<4xf32>) outs(%b : tensor<4xf16>) -> tensor<4xf16>
  return %1 : tensor<4xf16>
}
// CHECK-LABEL: @converting_copy(
// CHECK:        linalg.copy

// -----

func.func @f(%a: memref<2x2x2xi8>, %c: memref<2x2xi32>) {
  // expected-warning @below {{'cast_unsigned' has no effect on this op}}
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : memref<2x2x2xi8>, memref<2x2x2xi8>) outs(%c : memref<2x2xi32>)
  return
}

// -----

func.func @f(%m: memref<4xi32>) {
  // expected-error @below {{unsupported non numeric type}}
  linalg.exp ins(%m : memref<4xi32>) outs(%m : memref<4xi32>)
  return
}

// -----

func.func @f(%m: memref<4xi1>) {
  // expected-error @below {{unsupported operation: sub with bools}}
  linalg.sub ins(%m, %m : memref<4xi1>, memref<4xi1>) outs(%m : memref<4xi1>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf16>) {
  // expected-error @below {{'arith.addf' op requires the same type for all operands and results}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf16>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf16>, %b: memref<4xbf16>) {
  // expected-warning @below {{could not cast operand of type 'f16' to 'bf16'}}
  // expected-error @below {{type of yield operand 1 ('f16') doesn't match}}
  linalg.copy ins(%a : memref<4xf16>) outs(%b : memref<4xbf16>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{region expects 3 args, got 2}}
  linalg.add ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4x4x4xf32>) {
  // expected-error @below {{dimensions should not contain duplicates}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x4x4xf32>) dimensions = [0, 0]
  return
}
