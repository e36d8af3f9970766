// RUN: ods-opt %s --defs %S/Inputs/UserOps.td --load %S/Inputs/user_hooks.py --split-input-file \
// RUN:   --inline='default-pipeline=""' --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s

// CHECK-NOT: @inner
// CHECK-LABEL: func.func @nested_calls
// CHECK-NEXT: %[[FLIP:.*]] = user.flip %arg0 : i32 loc(callsite(callsite("flip" at "inner") at "outer"))
// CHECK-NEXT: return %[[FLIP]]
func.func private @inner(%x: i32) -> i32 {
  %0 = user.flip %x : i32 loc("flip")
  return %0 : i32
}
func.func private @middle(%x: i32) -> i32 {
  %0 = call @inner(%x) : (i32) -> i32 loc("inner")
  return %0 : i32
}
func.func @nested_calls(%x: i32) -> i32 {
  %0 = call @middle(%x) : (i32) -> i32 loc("outer")
  return %0 : i32
}

// -----

// The region of scf.if holds one block, so the call there stays.
// CHECK-LABEL: func.func @many_blocks
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb3(%arg1 : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.br ^bb3(%arg2 : i32)
// CHECK-NEXT: ^bb3(%[[CHOSEN:[^:]*]]: i32
// CHECK-NEXT: scf.if
// CHECK-NEXT: func.call @choose(%arg0, %[[CHOSEN]], %arg1)
func.func private @choose(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %x : i32
^second:
  return %y : i32
}
func.func @many_blocks(%c: i1, %x: i32, %y: i32) {
  %0 = call @choose(%c, %x, %y) : (i1, i32, i32) -> i32
  scf.if %c {
    %1 = func.call @choose(%c, %0, %x) : (i1, i32, i32) -> i32
  }
  return
}

// -----

// CHECK-LABEL: func.func private @even
// CHECK-NEXT: call @odd
// CHECK-LABEL: func.func private @odd
// CHECK-NEXT: call @even
// CHECK-LABEL: func.func @left_alone
// CHECK-NEXT: call @even
// CHECK-NEXT: call @declared
// CHECK-NEXT: call @marked
// CHECK-NEXT: call @refused
func.func private @even() { call @odd() : () -> ()  return }
func.func private @odd() { call @even() : () -> ()  return }
func.func private @declared()
func.func private @marked() attributes {no_inline} { return }
func.func private @refused(%x: i32) { %0 = user.trap %x : i32  return }
func.func @left_alone(%x: i32) {
  call @even() : () -> ()
  call @declared() : () -> ()
  call @marked() : () -> ()
  call @refused(%x) : (i32) -> ()
  return
}

// -----

// The dialect casts integers only, and a refused call leaves no cast behind.
// CHECK-LABEL: func.func @casts
// CHECK-NEXT: %[[IN:.*]] = user.cast %arg0 : i8 to i32
// CHECK-NEXT: %[[FLIP:.*]] = user.flip %[[IN]]
// CHECK-NEXT: %[[OUT:.*]] = user.cast %[[FLIP]] : i32 to i64
// CHECK-NEXT: %[[FLOAT:.*]] = user.call @flipped(%arg0)
// CHECK-NEXT: user.keep %[[OUT]], %[[FLOAT]]
func.func private @flipped(%x: i32) -> i32 {
  %0 = user.flip %x : i32
  return %0 : i32
}
func.func @casts(%x: i8) {
  %0 = user.call @flipped(%x) : (i8) -> i64
  %1 = user.call @flipped(%x) : (i8) -> f32
  user.keep %0, %1 : i64, f32
  return
}

// -----

// In a loop, only the call frees the callee's stack.
// CHECK-LABEL: func.func @stack
// CHECK-NEXT: memref.alloca
// CHECK: scf.while
// CHECK-NEXT: func.call @scratch
func.func private @scratch() {
  %0 = memref.alloca() : memref<256xf32>
  user.keep %0 : memref<256xf32>
  return
}
func.func @stack(%again: i1) {
  call @scratch() : () -> ()
  scf.while : () -> () {
    func.call @scratch() : () -> ()
    scf.condition(%again)
  } do {
    scf.yield
  }
  return
}
