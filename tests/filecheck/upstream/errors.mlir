// Mistakes in the hand-written syntax of MLIR's other dialects.
// REQUIRES: mlir
// RUN: ods-opt -I $MLIR_INCLUDE %s --split-input-file --verify-diagnostics=only-expected

// expected-error @below {{invalid nan_mode value: MAYBE}}
%0 = tosa.maximum %a, %a {nan_mode = MAYBE} : (tensor<f32>, tensor<f32>) -> tensor<f32>

// -----
// expected-error @below {{expected ranked type}}
tosa.variable @v : tensor<*xf32>

// -----
// expected-error @below {{illegal storage min and storage max: (0:256)}}
!bad = !quant.any<u8<0:256>>

// -----
// expected-error @below {{expected the element of a pdl.range}}
!bad = !pdl.range<range>

// -----
// expected-error @below {{expected a key that is neither empty nor repeated}}
%0 = transform.apply_registered_pass "cse" with options = {a = 1, a = 2} to %op : (!transform.any_op) -> !transform.any_op

// -----
// expected-error @below {{unknown level format}}
#bad = #sparse_tensor.encoding<{map = (i) -> (i : thin)}>

// -----
// expected-error @below {{integer value out of range for given bit-vector type}}
#bad = #smt.bv<16> : !smt.bv<4>

// -----
// expected-error @below {{expected an async value, but got 'f32'}}
%0 = async.execute (%a as %b: f32) {}

// -----
// expected-error @below {{expected as many input types as operands (expected 1 got 0)}}
%0 = tosa.while_loop (%x = %a) : () -> tensor<i32> {} do {}
