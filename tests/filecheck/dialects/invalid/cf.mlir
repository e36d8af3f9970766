// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^a, ^a
^a:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^a, ^a
^a:
  return
}

// -----

func.func @f(%f: f32, %n: i32) {
  // expected-error @below {{branch has 1 operands for successor #1, but target block has 0}}
  cf.switch %n : i32, [default: ^a, 1: ^a(%f : f32)]
^a:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{'flag' type ('i32') should match case value type ('i64')}}
  "cf.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  cf.switch %n : i32, [default: ^a(%n : i32, i32)]
^a(%m: i32):
  return
}
