// RUN: ods-opt %s --mlir-print-local-scope --affine-loop-unroll=unroll-factor=3 --scf-loop-unroll=unroll-factor=2 2>&1 \
// RUN:   | filecheck %s
// RUN: ods-opt %s --affine-loop-unroll=unroll-factor=-1 --canonicalize | filecheck %s --check-prefix=FULL
// RUN: not ods-opt %s --affine-loop-unroll=unroll-factor=0 2>&1 | filecheck %s --check-prefix=ZERO

// ZERO: error: the unroll factor of pass 'affine-loop-unroll' must be positive or -1
// CHECK: unroll.mlir:{{.*}} warning: this loop is not unrolled: its step is not a positive constant

// CHECK-LABEL: @one_turn_left_over
// CHECK-NEXT: %[[MAIN:.*]] = affine.for %[[I:.*]] = 0 to 6 step 3
// CHECK-COUNT-3: arith.addf
// CHECK-NEXT: affine.yield
// CHECK: %[[LAST:.*]] = affine.load %arg0[%c6]
// CHECK-NEXT: arith.addf %[[MAIN]], %[[LAST]]

// FULL-LABEL: @one_turn_left_over
// FULL-NEXT: affine.load %arg0[0]
// FULL-NOT: affine.for
// FULL: affine.load %arg0[6]
// FULL-NEXT: arith.addf
// FULL-NEXT: return
func.func @one_turn_left_over(%m: memref<7xf32>, %zero: f32) -> f32 {
  %sum = affine.for %i = 0 to 7 iter_args(%partial = %zero) -> f32 {
    %0 = affine.load %m[%i] : memref<7xf32>
    %1 = arith.addf %partial, %0 : f32
    affine.yield %1 : f32
  }
  return %sum : f32
}

// With %n below zero, the second loop must not start below zero.
// CHECK-LABEL: @unknown_count
// CHECK-NEXT: affine.for %{{.*}} = 0 to affine_map<()[s0] -> ((s0 floordiv 3) * 3)>()[%arg1] step 3
// CHECK: affine.for %{{.*}} = max affine_map<()[s0] -> ((s0 floordiv 3) * 3, 0)>()[%arg1] to %arg1 {
func.func @unknown_count(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @structured
// CHECK: scf.for %{{.*}} = %arg0 to %[[SPLIT:.*]] step %c6
// CHECK-COUNT-2: vector.print
// CHECK: scf.for %{{.*}} = %[[SPLIT]] to %arg1 step %c3
// CHECK: scf.for %{{.*}} = %arg0 to %arg1 step %arg1
func.func @structured(%start: index, %stop: index) {
  %three = arith.constant 3 : index
  scf.for %i = %start to %stop step %three {
    vector.print %i : index
  }
  scf.for %i = %start to %stop step %stop {
    vector.print %i : index
  }
  return
}
