// RUN: ods-opt %s --extract-blocks='op=scf.if prefix=arm' | filecheck %s
// RUN: ods-opt %s --print-op-stats 2>&1 >/dev/null | filecheck %s --check-prefix=STATS --strict-whitespace
// RUN: ods-opt %s --print-op-stats=json 2>&1 >/dev/null | python -m json.tool | filecheck %s --check-prefix=JSON
// RUN: ods-opt %s --view-op-graph 2>&1 >/dev/null | filecheck %s --check-prefix=DOT

// CHECK:      scf.if
// CHECK-NEXT:   %[[CALL:.*]] = func.call @arm_0(%arg1) : (i32) -> i32
// CHECK-NEXT:   scf.yield %[[CALL]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %arg1
// CHECK:      func.func private @arm_0(%arg0: i32) -> i32
// CHECK-NEXT:   %c2_i32 = arith.constant 2
// CHECK-NEXT:   %0 = arith.muli %arg0, %c2_i32
// CHECK-NEXT:   %1 = arith.muli %0, %arg0
// CHECK-NEXT:   return %1

// STATS:    arith.muli     , 2
// STATS:  builtin.module   , 1
// JSON: "scf.yield": 2

// DOT:      digraph G {
// DOT:      [[X:v[0-9]+]] [shape = ellipse, label = "arg1: i32"];
// DOT:      [[FIRST:v[0-9]+]] [shape = box, label = "arith.muli\nnote: \"\\22]; x\"\n
// DOT:      [[X]] -> [[FIRST]] [label = "0"];
func.func @f(%c: i1, %x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %result = scf.if %c -> i32 {
    %0 = arith.muli %x, %two {note = "\"]; x"} : i32
    %1 = arith.muli %0, %x : i32
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  return %result : i32
}
