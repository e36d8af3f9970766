// RUN: ods-opt %s --defs %S/Inputs/UserOps.td --load %S/Inputs/user_hooks.py --loop-invariant-code-motion | filecheck %s

// CHECK:      user.flip %arg0
// CHECK-NEXT: user.abs
// CHECK-NEXT: user.forever
// CHECK-NEXT:   %[[READ:.*]] = user.read
// CHECK-NEXT:   user.mix %[[READ]]
// CHECK-NEXT:   scf.for
// CHECK-NEXT:     user.trap
// CHECK-NEXT:     arith.divsi
// CHECK-NEXT:     user.flip %arg2
func.func @nest(%x: i32, %n: i32) {
  user.forever {
    %read = user.read %x : i32
    scf.for %i = %x to %n step %n : i32 {
      %0 = user.flip %x : i32
      %1 = user.abs %0 : i32
      %2 = user.mix %read, %1 : i32
      %3 = user.trap %x : i32
      %4 = arith.divsi %x, %n : i32
      %5 = user.flip %i : i32
      user.keep %2, %3, %4, %5 : i32, i32, i32, i32
    }
  }
  return
}
