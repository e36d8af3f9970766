// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%i: index, %f: f32) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %0 = scf.for %j = %i to %i step %i iter_args(%a = %f) -> (f32, f32) {
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'index'}}
  %0 = scf.for %j = %i to %i step %i iter_args(%a = %f) -> f32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = scf.for %j = %i to %i step %i iter_args(%a = %f) -> f32 {
    // expected-note @below {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  // expected-error @below {{different number of region iter_args and yielded values: 0 != 1}}
  scf.for %j = %i to %i step %i {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%i, %i, %i) ({
  ^bb0(%j: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %f: f32) {
  // expected-error @below {{must have an else block if defining values}}
  %0 = scf.if %c -> f32 {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @f(%i: index, %c: i1, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: successor operand type #0 'index' should match successor input type #0 'f32'}}
  %0 = scf.if %c -> f32 {
    scf.yield %f : f32
  } else {
    // expected-note @below {{region branch point}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%c: i1, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.if %c {
    // expected-note @below {{region branch point}}
    scf.yield %f : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = scf.execute_region -> f32 {
    // expected-note @below {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region needs to have at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @below {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %f) : () -> () {
  } do {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.condition to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.while : () -> () {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %f : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.condition to Region #1: region branch point has 1 operands, but region successor needs 0 inputs}}
  %0 = scf.while : () -> f32 {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %f : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index, %c: i1, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to Region #0: successor operand type #0 'index' should match successor input type #0 'f32'}}
  scf.while (%a = %f) : (f32) -> () {
    scf.condition(%c)
  } do {
    // expected-note @below {{region branch point}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%c: i1, %f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  scf.while (%a = %f) : (f32) -> () {
    scf.condition(%c)
  } do {
    // expected-note @below {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %i case 1 {
    scf.yield
  } case 1 {
    scf.yield
  } default {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected each region to return 1 values, but default region returns 0}}
  %0 = scf.index_switch %i -> f32 default {
    // expected-note @below {{see yield operation here}}
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected result #0 of each region to be 'f32'}}
  %0 = scf.index_switch %i -> f32 default {
    // expected-note @below {{default region returns 'index' here}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected 2 operands}}
  scf.parallel (%j, %k) = (%i) to (%i) step (%i) {
  }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{constant step operand must be positive}}
  scf.parallel (%j) = (%i) to (%i) step (%zero) {
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  // expected-error @below {{expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%j) = (%i) to (%i) step (%i) init (%f) -> f32 {
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  %0 = scf.parallel (%j) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @below {{expects type of 0-th reduction operand: 'index' to be the same as the 0-th result type: 'f32'}}
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  %0 = scf.parallel (%j) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @below {{expected two block arguments with type 'f32' in the 0-th reduction region}}
    scf.reduce(%f : f32) {
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @f(%i: index, %f: f32) {
  %0 = scf.parallel (%j) = (%i) to (%i) step (%i) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @below {{must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %j : index
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 1 upper bound values, got 2}}
  scf.forall (%j) in (4, 4) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region expects 2 arguments}}
  scf.forall (%j) = (0, 0) to (4) step (1) {
  }
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0:2 = scf.forall (%j) in (4) shared_outs(%o = %t) -> (tensor<8xf32>, tensor<8xf32>) {
  }
  return
}

// -----

func.func @f(%f: f32) {
  scf.forall (%j) in (4) {
    // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.addf %f, %f : f32
    }
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      // expected-error @below {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
