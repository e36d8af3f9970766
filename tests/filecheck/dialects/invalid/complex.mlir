// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires attribute's elements to be float or integer attributes}}
  %0 = complex.constant ["a", 1.0 : f32] : complex<f32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{requires attribute's element types ('f32', 'f64') to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{operand must be int/float/complex}}
  %0 = complex.bitcast %i : index to complex<f32>
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{result must be int/float/complex}}
  %0 = complex.bitcast %z : complex<f32> to vector<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{requires that either input or output has a complex type}}
  %0 = complex.bitcast %x : f32 to i32
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{requires that either input or output has a complex type}}
  %0 = complex.bitcast %z : complex<f32> to complex<i32>
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{casting bitwidths do not match}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{failed to verify that complex element type matches result type}}
  %0 = "complex.re"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that complex element type matches real operand type}}
  %0 = "complex.create"(%x, %x) : (f32, f32) -> complex<f64>
  return
}

// -----

func.func @f(%w: complex<i32>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i32>'}}
  %0 = "complex.neg"(%w) : (complex<i32>) -> complex<i32>
  return
}
