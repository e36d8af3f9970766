// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{integer return type must be signless}}
  %0 = arith.constant 1 : si32
  return
}

// -----

func.func @f() {
  // expected-error @below {{value must be an integer, float, or elements attribute}}
  %0 = arith.constant "text" : i32
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i16' are cast incompatible}}
  %0 = arith.extsi %n : i32 to i16
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{operand type 'f32' and result type 'f32' are cast incompatible}}
  %0 = arith.extf %f : f32 to f32
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.trunci %n : i32 to i64
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{operand type 'f32' and result type 'f64' are cast incompatible}}
  %0 = arith.truncf %f : f32 to f64
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %f, %f : f32, f32 to f16
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{operand types 'f32', 'f32' and result type 'f64' are cast incompatible}}
  %0 = arith.scaling_truncf %f, %f : f32, f32 to f64
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.index_cast %n : i32 to i64
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{operand type 'i32' and result type 'f64' are cast incompatible}}
  %0 = arith.bitcast %n : i32 to f64
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = arith.sitofp %n : i32 to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xi1>, %t: tensor<8xf32>) {
  // expected-error @below {{failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %v, %t, %t : vector<4xi1>, tensor<8xf32>
  return
}
