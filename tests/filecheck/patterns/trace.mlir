// RUN: odsgen --gen-rewriters %S/Inputs/CalcPatterns.td -o %t.py
// RUN: ods-opt %s --defs %S/Inputs/CalcOps.td --load %t.py --apply-patterns --keep-value-names -o %t.traced \
// RUN:   --trace-patterns=SubSelf,fuse_mul_add,calc.neg,SplitSmall,SubSelv 2>&1 | tee %t.trace | filecheck %s
// RUN: test $(grep -c remark: %t.trace) = 10
// RUN: ods-opt %s --defs %S/Inputs/CalcOps.td --load %t.py --apply-patterns --keep-value-names | diff - %t.traced
// RUN: ods-opt %s --defs %S/Inputs/CalcOps.td --trace-patterns 2>&1 | filecheck %s --check-prefix=IDLE

// IDLE: warning: there was nothing to trace

func.func @conditions(%x: i32, %y: i32, %f: f32) {
  // CHECK: trace.mlir:[[# @LINE + 2]]:8: remark: 'sub_self' did not match 'calc.sub'
  // CHECK: CalcPatterns.td:15: note: operand 'rhs' of calc.sub is not the same as $x; op.rhs is block argument #1
  %a = calc.sub %x, %y : (i32, i32) -> i32
  // CHECK: trace.mlir:[[# @LINE + 2]]:8: remark: 'sub_self' did not match 'calc.sub'
  // CHECK: CalcPatterns.td:15: note: operand 'lhs' of calc.sub fails AnyInteger (integer); op.lhs.type is f32
  %b = calc.sub %f, %f : (f32, f32) -> f32
  // CHECK: trace.mlir:[[# @LINE + 4]]:8: remark: 'sub_self' rewrote 'calc.sub'
  // CHECK: CalcPatterns.td:15: note: the rule is here
  // CHECK-NEXT: note: before: %c = calc.sub %x, %x : (i32, i32) -> i32
  // CHECK-NEXT: note: after: %c = calc.const 0 : i32
  %c = calc.sub %x, %x : (i32, i32) -> i32
  calc.keep %a, %b, %c : i32, f32, i32
  return
}

func.func @both_orders(%x: f32) {
  // CHECK: remark: 'split_small' did not match 'calc.mul'
  // CHECK: CalcPatterns.td:51: note: it is off while the hook '{{.*}}is_small' is missing
  %shared = calc.mul %x, %x : (f32, f32) -> f32
  // CHECK: remark: 'fuse_mul_add' did not match 'calc.add'
  // CHECK: CalcPatterns.td:16: note: an operand of calc.add does not come from calc.mul
  // CHECK-NEXT: CalcPatterns.td:16: note: $product fails HasOneUse (has one use)
  %sum = calc.add %x, %shared : (f32, f32) -> f32
  calc.keep %sum, %shared : f32, f32
  return
}

func.func @by_op(%x: i32) {
  // CHECK: remark: 'neg_twice' did not match 'calc.neg'
  // CHECK: remark: 'sum_of_negated' did not match 'calc.neg'
  // CHECK: remark: 'remainder_twice' did not match 'calc.neg'
  %once = calc.neg %x : (i32) -> i32
  // CHECK: remark: 'neg_twice' rewrote 'calc.neg'
  // CHECK: note: before: %twice = calc.neg %once
  // CHECK-NEXT: note: replaced with %x
  // CHECK-NEXT: remark: 'calc.neg' was erased, as nothing uses it
  %twice = calc.neg %once : (i32) -> i32
  calc.keep %twice : i32
  return
}

// CHECK: warning: nothing was traced for 'SubSelv'{{.*}}did you mean 'sub_self'?
