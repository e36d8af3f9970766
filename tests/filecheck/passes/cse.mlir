// RUN: ods-opt %s --defs %S/Inputs/UserOps.td --load %S/Inputs/user_hooks.py --cse | filecheck %s

// CHECK-LABEL: @equal_ops
// CHECK-NEXT: %[[A:.*]] = user.mix %arg0, %arg1 : i32
// CHECK-NEXT: %[[B:.*]] = user.mix %arg0, %arg1 {other}
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0.0
// CHECK-NEXT: %[[NEGATIVE:.*]] = arith.constant -0.0
// CHECK-NEXT: user.keep %[[A]], %[[A]], %[[B]], %[[ZERO]], %[[NEGATIVE]]
func.func @equal_ops(%x: i32, %y: i32) {
  %0 = user.mix %x, %y : i32
  %1 = user.mix %y, %x : i32
  %2 = user.mix %x, %y {other} : i32
  %3 = arith.constant 0.0 : f32
  %4 = arith.constant -0.0 : f32
  user.keep %0, %1, %2, %3, %4 : i32, i32, i32, f32, f32
  return
}

// CHECK-LABEL: @reads_merge_until_a_write
// CHECK-NEXT: %[[FIRST:.*]] = user.read
// CHECK-NEXT: scf.if
// CHECK:      %[[SECOND:.*]] = user.read
// CHECK-NEXT: user.keep %[[FIRST]], %[[FIRST]], %[[SECOND]]
func.func @reads_merge_until_a_write(%x: i32, %c: i1) {
  %0 = user.read %x : i32
  %1 = user.read %x : i32
  scf.if %c {
    user.write %x : i32
  }
  %2 = user.read %x : i32
  user.keep %0, %1, %2 : i32, i32, i32
  return
}

// CHECK-LABEL: @only_what_dominates
// CHECK-NEXT: %[[TOP:.*]] = user.flip
// CHECK:      %[[LEFT:.*]] = user.abs
// CHECK-NEXT: user.keep %[[TOP]], %[[LEFT]]
// CHECK:      %[[JOIN:.*]] = user.abs
// CHECK-NEXT: user.keep %[[TOP]], %[[JOIN]]
func.func @only_what_dominates(%x: i32, %c: i1) {
  %top = user.flip %x : i32
  cf.cond_br %c, ^left, ^join
^left:
  %0 = user.flip %x : i32
  %1 = user.abs %x : i32
  user.keep %0, %1 : i32, i32
  cf.br ^join
^join:
  %2 = user.abs %x : i32
  user.keep %top, %2 : i32, i32
  return
}

// CHECK-LABEL: @regions
// CHECK: %[[A:.*]] = scf.if
// CHECK: %[[B:.*]] = scf.if
// CHECK-NOT: scf.if
// CHECK: user.keep %[[A]], %[[A]], %[[B]]
func.func @regions(%x: i32, %y: i32, %c: i1) {
  %0 = scf.if %c -> i32 { %v = user.flip %x : i32  scf.yield %v : i32 } else { scf.yield %y : i32 }
  %1 = scf.if %c -> i32 { %v = user.flip %x : i32  scf.yield %v : i32 } else { scf.yield %y : i32 }
  %2 = scf.if %c -> i32 { %v = user.flip %y : i32  scf.yield %v : i32 } else { scf.yield %y : i32 }
  user.keep %0, %1, %2 : i32, i32, i32
  return
}
