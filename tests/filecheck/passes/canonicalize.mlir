// RUN: ods-opt %s --defs %S/Inputs/UserOps.td --load %S/Inputs/user_hooks.py --allow-unregistered-dialect --canonicalize \
// RUN:   | filecheck %s

// Constants gather at the top in MLIR's order: those already there stay, and each later one goes in front.
// CHECK-LABEL: @constants
// CHECK-NEXT: %c3_i32 = arith.constant 3
// CHECK-NEXT: %c2_i32 = arith.constant 2
// CHECK-NEXT: %c1_i32 = arith.constant 1
// CHECK-NEXT: user.keep %c1_i32
// CHECK-NEXT: scf.if
// CHECK-NEXT: user.keep %c1_i32, %c2_i32, %c3_i32
func.func @constants(%c: i1) {
  %0 = arith.constant 1 : i32
  user.keep %0 : i32
  scf.if %c {
    %1 = arith.constant 1 : i32
    %2 = arith.constant 2 : i32
    %3 = arith.addi %1, %2 : i32
    user.keep %1, %2, %3 : i32, i32, i32
  }
  return
}

// CHECK-LABEL: @an_unknown_op_may_be_isolated
// CHECK-NEXT: "other.region"
// CHECK-NEXT: arith.constant 1
func.func @an_unknown_op_may_be_isolated() {
  "other.region"() ({
    %0 = arith.constant 1 : i32
    "other.use"(%0) : (i32) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @traits
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1
// CHECK-NEXT: %[[ABS:.*]] = user.abs %arg0
// CHECK-NEXT: %[[MIX:.*]] = user.mix %arg0, %[[ONE]]
// CHECK-NEXT: user.keep %arg0, %[[ABS]], %[[MIX]], %arg0
func.func @traits(%x: i32) {
  %one = arith.constant 1 : i32
  %0 = user.flip %x : i32
  %1 = user.flip %0 : i32
  %2 = user.abs %x : i32
  %3 = user.abs %2 : i32
  %4 = user.mix %one, %x : i32
  %5 = user.cast %x : i32 to i32
  user.keep %1, %3, %4, %5 : i32, i32, i32, i32
  return
}

// CHECK-LABEL: @dead_ops
// CHECK-NEXT: user.write
// CHECK-NEXT: "other.unknown"
// CHECK-NEXT: return
func.func @dead_ops(%x: i32) {
  %0 = user.flip %x : i32
  %1 = user.read %0 : i32
  user.write %x : i32
  %2 = "other.unknown"() : () -> i32
  return
}

// The second argument feeds only itself, and the same value is passed in both places.
// CHECK-LABEL: @dead_blocks_and_arguments
// CHECK-NEXT: cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT: ^bb1(%[[LIVE:.*]]: i32):
// CHECK-NEXT: %[[NEXT:.*]] = user.read %[[LIVE]]
// CHECK-NEXT: cf.cond_br %arg1, ^bb1(%[[NEXT]] : i32), ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return
// CHECK-NEXT: }
func.func @dead_blocks_and_arguments(%x: i32, %c: i1) -> i32 {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%live: i32, %dead: i32):
  %next = user.read %live : i32
  %more = user.mix %dead, %next : i32
  cf.cond_br %c, ^loop(%next, %more : i32, i32), ^exit
^unreachable:
  user.write %x : i32
  cf.br ^unreachable
^exit:
  return %next : i32
}

// Once the loop is unreachable, its counter comes to be defined by itself.
// CHECK-LABEL: @unreachable_cycle
// CHECK-NEXT: return
func.func @unreachable_cycle(%x: i32) {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %false, ^loop(%x : i32), ^exit
^loop(%i: i32):
  %next = arith.addi %i, %one : i32
  user.write %next : i32
  cf.br ^loop(%next : i32)
^exit:
  return
}
