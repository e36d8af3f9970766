// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func private @make() -> i32
func.func private @test(i1)
func.func @ifs(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %0:3 = scf.if %c -> (i32, i32, i32) {
    %m = func.call @make() : () -> i32
    func.call @test(%c) : (i1) -> ()
    scf.yield %m, %x, %m : i32, i32, i32
  } else {
    scf.yield %x, %y, %x : i32, i32, i32
  }
  %z = func.call @make() : () -> i32
  scf.if %c {
    scf.if %d {
      %m = func.call @make() : () -> i32
    }
  } else {
  }
  %true = arith.constant true
  %1 = scf.if %true -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  scf.if %d {
    func.call @test(%c) : (i1) -> ()
  }
  scf.if %d {
    %m = func.call @make() : () -> i32
  } else {
    func.call @test(%c) : (i1) -> ()
  }
  return %0#0, %0#1, %1 : i32, i32, i32
}
// CHECK-LABEL: @ifs(
// CHECK-NEXT:   %true = arith.constant true
// CHECK-NEXT:   %0 = arith.select %arg0, %arg2, %arg3 : i32
// CHECK-NEXT:   %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:     %4 = func.call @make() : () -> i32
// CHECK-NEXT:     func.call @test(%true) : (i1) -> ()
// CHECK-NEXT:     scf.yield %4 : i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     scf.yield %arg2 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   %2 = call @make() : () -> i32
// CHECK-NEXT:   %3 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT:   scf.if %3 {
// CHECK-NEXT:     %4 = func.call @make() : () -> i32
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.if %arg1 {
// CHECK-NEXT:     func.call @test(%arg0) : (i1) -> ()
// CHECK-NEXT:     %4 = func.call @make() : () -> i32
// CHECK-NEXT:   } else {
// CHECK-NEXT:     func.call @test(%arg0) : (i1) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return %1, %0, %arg2 : i32, i32, i32
// CHECK-NEXT: }

// -----

func.func private @use(index)
func.func @loops(%n: index, %x: f32) -> (f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x) -> f32 {
    func.call @use(%i) : (index) -> ()
    %s = arith.addf %a, %a : f32
    scf.yield %s : f32
  }
  %1:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (f32, f32) {
    %s = arith.addf %a, %b : f32
    scf.yield %s, %b : f32, f32
  }
  scf.for %i = %n to %n step %c1 {
    func.call @use(%i) : (index) -> ()
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    func.call @use(%i) : (index) -> ()
    func.call @use(%j) : (index) -> ()
  }
  %2 = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    scf.reduce(%0 : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.mulf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j) in (%c4, %c1) {
    func.call @use(%i) : (index) -> ()
    func.call @use(%j) : (index) -> ()
  }
  scf.execute_region {
    scf.index_switch %c1
    case 1 {
      func.call @use(%n) : (index) -> ()
      scf.yield
    }
    default {
    }
    scf.yield
  }
  return %0, %1#0, %1#1, %2 : f32, f32, f32, f32
}
// CHECK-LABEL: @loops(
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   %c1 = arith.constant 1 : index
// CHECK-NEXT:   call @use(%c0) : (index) -> ()
// CHECK-NEXT:   %0 = arith.addf %arg1, %arg1 : f32
// CHECK-NEXT:   %1 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %arg1) -> (f32) {
// CHECK-NEXT:     %3 = arith.addf %arg3, %arg1 : f32
// CHECK-NEXT:     scf.yield %3 : f32
// CHECK-NEXT:   }
// CHECK-NEXT:   scf.parallel (%arg2) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT:     func.call @use(%c0) : (index) -> ()
// CHECK-NEXT:     func.call @use(%arg2) : (index) -> ()
// CHECK-NEXT:     scf.reduce
// CHECK-NEXT:   }
// CHECK-NEXT:   %2 = arith.mulf %arg1, %0 : f32
// CHECK-NEXT:   scf.forall (%arg2) in (4) {
// CHECK-NEXT:     func.call @use(%arg2) : (index) -> ()
// CHECK-NEXT:     func.call @use(%c0) : (index) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   call @use(%arg0) : (index) -> ()
// CHECK-NEXT:   return %0, %1, %arg1, %2 : f32, f32, f32, f32
// CHECK-NEXT: }

// -----

func.func @while(%n: i32, %x: i32) -> i32 {
  %0:3 = scf.while (%i = %x, %limit = %n) : (i32, i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %i, %limit : i32
    scf.condition(%go) %i, %limit, %x : i32, i32, i32
  } do {
  ^bb0(%i: i32, %limit: i32, %unused: i32):
    %next = arith.addi %i, %i : i32
    scf.yield %next, %limit : i32, i32
  }
  return %0#0 : i32
}
// CHECK-LABEL: @while(
// CHECK-NEXT:   %0 = scf.while (%arg2 = %arg1) : (i32) -> i32 {
// CHECK-NEXT:     %1 = arith.cmpi slt, %arg2, %arg0 : i32
// CHECK-NEXT:     scf.condition(%1) %arg2 : i32
// CHECK-NEXT:   } do {
// CHECK-NEXT:   ^bb0(%arg2: i32):
// CHECK-NEXT:     %1 = arith.addi %arg2, %arg2 : i32
// CHECK-NEXT:     scf.yield %1 : i32
// CHECK-NEXT:   }
// CHECK-NEXT:   return %0 : i32
// CHECK-NEXT: }

// -----

func.func private @use(index)
func.func @nested(%n: index, %c: i1) -> index {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    func.call @use(%i) : (index) -> ()
  }
  %c0 = arith.constant 0 : index
  scf.parallel (%i) = (%c0) to (%n) step (%n) {
    scf.parallel (%j) = (%c0) to (%n) step (%n) {
      func.call @use(%j) : (index) -> ()
    }
  }
  %0 = scf.execute_region -> index {
    cf.cond_br %c, ^a, ^b
  ^a:
    func.call @use(%n) : (index) -> ()
    scf.yield %n : index
  ^b:
    scf.yield %c0 : index
  }
  return %0 : index
}
// CHECK-LABEL: @nested(
// CHECK-NEXT:   %c0 = arith.constant 0 : index
// CHECK-NEXT:   scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%arg0, %arg0) step (%arg0, %arg0) {
// CHECK-NEXT:     func.call @use(%arg3) : (index) -> ()
// CHECK-NEXT:     scf.reduce
// CHECK-NEXT:   }
// CHECK-NEXT:   cf.cond_br %arg1, ^bb1, ^bb2(%c0 : index)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   call @use(%arg0) : (index) -> ()
// CHECK-NEXT:   cf.br ^bb2(%arg0 : index)
// CHECK-NEXT: ^bb2(%0: index):
// CHECK-NEXT:   return %0 : index
// CHECK-NEXT: }
