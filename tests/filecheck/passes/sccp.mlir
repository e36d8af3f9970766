// RUN: ods-opt %s --sccp | filecheck %s

// CHECK-LABEL: @only_the_taken_branch_counts
// CHECK:       %[[ONE:.*]] = arith.constant 1 : i32
// CHECK:       return %[[ONE]]
func.func @only_the_taken_branch_counts(%x: i32) -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  cf.cond_br %true, ^join(%one : i32), ^other
^other:
  cf.br ^join(%x : i32)
^join(%joined: i32):
  return %joined : i32
}

// CHECK-LABEL: @through_a_loop
// CHECK:       %[[ONE:.*]] = arith.constant 1 : i32
// CHECK:       %[[LOOP:.*]]:2 = scf.for
// CHECK:       return %[[ONE]], %[[LOOP]]#1
func.func @through_a_loop(%start: index, %n: index) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %0:2 = scf.for %i = %start to %n step %n iter_args(%same = %one, %growing = %one) -> (i32, i32) {
    %square = arith.muli %same, %same : i32
    %sum = arith.addi %growing, %one : i32
    scf.yield %square, %sum : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: @callee
// CHECK:       %[[SIX:.*]] = arith.constant 6 : i32
// CHECK-NEXT:  return %[[SIX]]
func.func private @callee(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: @caller
// CHECK:       %[[SIX:.*]] = arith.constant 6 : i32
// CHECK:       call @callee
// CHECK:       return %[[SIX]]
func.func @caller() -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @callee(%three) : (i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: @switches
// CHECK-DAG:   %[[ONE:.*]] = arith.constant 1 : i8
// CHECK-DAG:   %[[MINUS:.*]] = arith.constant -1 : i8
// CHECK:       return %[[ONE]], %[[ONE]], %[[MINUS]], %[[MINUS]]
func.func @switches(%x: i8) -> (i8, i8, i8, i8) {
  %false = arith.constant false
  %one = arith.constant 1 : i8
  %minus = arith.constant -1 : i8
  %two = arith.constant 2 : index
  %0 = scf.if %false -> i8 {
    scf.yield %x : i8
  } else {
    scf.yield %one : i8
  }
  %1 = scf.index_switch %two -> i8
  case 1 {
    scf.yield %x : i8
  }
  case 2 {
    scf.yield %one : i8
  }
  default {
    scf.yield %x : i8
  }
  %2 = scf.while (%before = %minus) : (i8) -> i8 {
    scf.condition(%false) %before : i8
  } do {
  ^bb0(%after: i8):
    scf.yield %x : i8
  }
  cf.switch %minus : i8, [default: ^other, -1: ^join(%minus : i8)]
^other:
  cf.br ^join(%x : i8)
^join(%joined: i8):
  return %0, %1, %2, %joined : i8, i8, i8, i8
}
