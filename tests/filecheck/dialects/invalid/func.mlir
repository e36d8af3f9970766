// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%f: f32) {
  // expected-error @below {{has 1 operands, but enclosing function (@f) returns 0}}
  return %f : f32
}

// -----

func.func @f(%f: f32) -> i32 {
  // expected-error @below {{type of return operand 0 ('f32') doesn't match function result type ('i32') in function @f}}
  return %f : f32
}

// -----

func.func @f() {
  // expected-error @below {{'missing' does not reference a valid function}}
  func.call @missing() : () -> ()
  return
}

// -----

func.func @f(%f: f32) {
  %0 = arith.constant 0 : index
  // expected-error @below {{operand type mismatch: expected operand type 'f32', but provided 'index' for operand number 0}}
  func.call @f(%0) : (index) -> ()
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{incorrect number of operands for callee}}
  func.call @f(%f, %f) : (f32, f32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of results for callee}}
  %0 = func.call @f() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to undefined function 'missing'}}
  %0 = func.constant @missing : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to function with mismatched type}}
  %0 = func.constant @f : () -> i32
  return
}
