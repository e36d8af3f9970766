// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error @below {{operand type 'index' and result type 'index' are cast incompatible}}
  %0 = index.casts %i : index to index
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = index.castu %n : i32 to i64
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{result #0 must be integer or index, but got 'f32'}}
  %0 = index.casts %i : index to f32
  return
}

// -----

func.func @f(%i: index, %n: i32) {
  // expected-error @below {{operand #1 must be index, but got 'i32'}}
  %0 = "index.add"(%i, %n) : (index, i32) -> index
  return
}

// -----

func.func @f() {
  // expected-error @below {{attribute 'value' failed to satisfy constraint: index attribute}}
  %0 = "index.constant"() <{value = 1 : i32}> : () -> index
  return
}
