// RUN: odsgen --gen-rewriters %S/Inputs/CalcPatterns.td -o %t.py
// RUN: ods-opt %s --defs %S/Inputs/CalcOps.td --load %t.py --apply-patterns --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | filecheck %s

// CHECK-LABEL: @nested
// CHECK-NEXT: calc.keep %arg0 : i32
func.func @nested(%x: i32) {
  %0 = calc.neg %x : (i32) -> i32
  %1 = calc.neg %0 : (i32) -> i32
  calc.keep %1 : i32
  return
}

// CHECK-LABEL: @same_name_twice_and_type_constraint
// CHECK-NEXT: %[[ZERO:.*]] = calc.const 0 : i32
// CHECK-NEXT: %[[DIFFERENT:.*]] = calc.sub %arg0, %arg1
// CHECK-NEXT: %[[FLOAT:.*]] = calc.sub %arg2, %arg2
// CHECK-NEXT: calc.keep %[[ZERO]], %[[DIFFERENT]], %[[FLOAT]]
func.func @same_name_twice_and_type_constraint(%x: i32, %y: i32, %f: f32) {
  %0 = calc.sub %x, %x : (i32, i32) -> i32
  %1 = calc.sub %x, %y : (i32, i32) -> i32
  %2 = calc.sub %f, %f : (f32, f32) -> f32
  calc.keep %0, %1, %2 : i32, i32, f32
  return
}

// The first order matches until the constraint fails, and then the second is tried.
// CHECK-LABEL: @either_backtracks
// CHECK-NEXT: %[[SHARED:.*]] = calc.mul %arg0, %arg0
// CHECK-NEXT: calc.fma %arg0, %arg1, %[[SHARED]] {{.*}} loc(fused["add", "mul"])
func.func @either_backtracks(%x: f32, %y: f32) {
  %shared = calc.mul %x, %x : (f32, f32) -> f32
  %0 = calc.mul %x, %y : (f32, f32) -> f32 loc("mul")
  %1 = calc.add %shared, %0 : (f32, f32) -> f32 loc("add")
  calc.keep %1, %shared : f32, f32
  return
}

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[ONE:.*]] = calc.const 1
// CHECK-NEXT: %[[SUM:.*]] = calc.add %arg0, %[[ONE]]
// CHECK-NEXT: calc.keep %arg0, %[[SUM]]
func.func @constants(%x: i32) {
  %zero = calc.const 0 : i32
  %one = calc.const 1 : i32
  %0 = calc.add %zero, %x : (i32, i32) -> i32
  %1 = calc.add %x, %one : (i32, i32) -> i32
  calc.keep %0, %1 : i32, i32
  return
}

// CHECK-LABEL: @variadic
// CHECK-NEXT: %[[NEG:.*]] = calc.neg %arg1
// CHECK-NEXT: calc.sub %arg0, %arg1
// CHECK-NEXT: calc.sum %arg0, %[[NEG]], %arg0
func.func @variadic(%x: i32, %y: i32) {
  %neg = calc.neg %y : (i32) -> i32
  %0 = calc.sum %x, %neg : (i32, i32) -> i32
  %1 = calc.sum %x, %neg, %x : (i32, i32, i32) -> i32
  calc.keep %0, %1 : i32, i32
  return
}

// One rule builds a variadic op, which the next one rewrites.
// CHECK-LABEL: @variadic_result
// CHECK-NEXT: %[[NEG:.*]] = calc.neg %arg0
// CHECK-NEXT: calc.sub %[[NEG]], %arg1 {{.*}} loc(fused["neg", "add", "second"])
func.func @variadic_result(%x: i16, %y: i16) {
  %0 = calc.add %x, %y : (i16, i16) -> i16 loc("add")
  %1 = calc.neg %0 : (i16) -> i16 loc("neg")
  calc.keep %1 : i16
  return
}

// CHECK-LABEL: @attributes
// CHECK-NEXT: calc.scale %arg0 {exact, factor = 6 : i32, unit = "m"}
// CHECK-NEXT: calc.scale %arg0 {factor = 10 : i32}
func.func @attributes(%x: i32) {
  %0 = calc.scale %x {factor = 2 : i32, unit = "cm", exact} : (i32) -> i32
  %1 = calc.scale %0 {factor = 3 : i32, unit = "m", exact} : (i32) -> i32
  %2 = calc.scale %0 {factor = 5 : i32} : (i32) -> i32
  calc.keep %1, %2 : i32, i32
  return
}

// CHECK-LABEL: @enums
// CHECK-NEXT: %[[NEG:.*]] = calc.neg %arg0
// CHECK-NEXT: %[[DOWN:.*]] = calc.round %arg0 {direction = 1 : i32}
// CHECK-NEXT: calc.neg %[[DOWN]]
// CHECK-NEXT: calc.round %[[NEG]] {direction = 1 : i32}
func.func @enums(%x: f32) {
  %neg = calc.neg %x : (f32) -> f32
  %up = calc.round %neg {direction = 0 : i32} : (f32) -> f32
  %down = calc.round %neg {direction = 1 : i32} : (f32) -> f32
  calc.keep %up, %down : f32, f32
  return
}

// C++ would crash asking an index for its width. Here the rule does not apply.
// CHECK-LABEL: @constraint_on_two_names
// CHECK-NEXT: calc.cast %arg0 : (i16) -> i8
// CHECK-NEXT: calc.cast %arg0 : (i16) -> index
// CHECK-NEXT: calc.cast %{{.*}} : (index) -> i8
func.func @constraint_on_two_names(%x: i16) {
  %wide = calc.cast %x : (i16) -> i64
  %0 = calc.cast %wide : (i64) -> i8
  %index = calc.cast %x : (i16) -> index
  %1 = calc.cast %index : (index) -> i8
  calc.keep %0, %1 : i8, i8
  return
}

// CHECK-LABEL: @return_type
// CHECK-NEXT: %[[X:.*]] = calc.cast %arg0 : (i8) -> i32
// CHECK-NEXT: %[[Y:.*]] = calc.cast %arg1 : (i8) -> i32
// CHECK-NEXT: %[[QUOTIENT:.*]] = calc.div %[[X]], %[[Y]] : (i32, i32) -> i32
// CHECK-NEXT: calc.cast %[[QUOTIENT]] : (i32) -> i8
func.func @return_type(%x: i8, %y: i8) {
  %0 = calc.div %x, %y : (i8, i8) -> i8
  calc.keep %0 : i8
  return
}

// CHECK-LABEL: @several_results
// CHECK-NEXT: calc.div %arg0, %arg1
// CHECK-NEXT: %[[Q:[^,]*]], %{{.*}} = calc.divmod %arg0, %arg1
// CHECK-NEXT: %[[NEG:.*]] = calc.neg %arg0
// CHECK-NEXT: %{{.*}}, %[[R:.*]] = calc.divmod %[[NEG]], %arg1 {{.*}} loc("both")
// CHECK-NEXT: %[[NEG_Q:.*]] = calc.neg %[[Q]]
// CHECK-NEXT: calc.keep %{{.*}}, %[[R]], %[[NEG_Q]]
func.func @several_results(%x: i64, %y: i64) {
  %0:2 = calc.divmod %x, %y : (i64, i64) -> (i64, i64)
  %1:2 = calc.divmod %x, %y : (i64, i64) -> (i64, i64) loc("both")
  %2 = calc.neg %1#1 : (i64) -> i64
  %3 = calc.neg %1#0 : (i64) -> i64
  calc.keep %0#0, %2, %3, %1#1 : i64, i64, i64, i64
  return
}

// CHECK-LABEL: @benefit_auxiliary_ops_and_erasure
// CHECK-NEXT: %[[CAST:.*]] = calc.cast
// CHECK-NEXT: calc.log %[[CAST]]
// CHECK-NEXT: calc.neg %[[CAST]]
// CHECK-NEXT: calc.keep
// CHECK-NEXT: return
func.func @benefit_auxiliary_ops_and_erasure(%x: f32) {
  %0 = calc.cast %x : (f32) -> f64
  %1 = calc.mul %0, %0 : (f64, f64) -> f64
  calc.keep %1 : f64
  "calc.log"() : () -> ()
  return
}

// CHECK-LABEL: @properties
// CHECK-NEXT: calc.shift %arg0 by 1200
// CHECK-NEXT: calc.shift %{{.*}} by 1200
// CHECK-NEXT: calc.scale %{{.*}} {exact, factor = 2 : i32}
func.func @properties(%x: i32) {
  %0 = calc.shift %x by 600 : i32
  %1 = calc.shift %0 by 600 : i32
  %2 = calc.shift %1 by 1200 : i32
  %3 = calc.shift %2 by 1 : i32
  calc.keep %3 : i32
  return
}
