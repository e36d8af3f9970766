// RUN: ods-opt %s --raise-scf-to-affine | filecheck %s

// CHECK-LABEL: @sums
// CHECK: affine.for %[[I:.*]] = 0 to %arg2 step 2 {
// CHECK-NEXT: %[[SUM:.*]] = affine.for %[[J:.*]] = 0 to #{{.*}}(%[[I]]) iter_args
// CHECK-NEXT: affine.load %arg0[%[[I]] * 8 - %[[J]]]
// CHECK: affine.store %[[SUM]], %arg1[%[[I]] floordiv 2]
func.func @sums(%in: memref<?xf32>, %out: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %n step %c2 {
    %c3 = arith.constant 3 : index
    %zero = arith.constant 0.0 : f32
    %row = arith.shli %i, %c3 : index
    %sum = scf.for %j = %c0 to %i step %c1 iter_args(%partial = %zero) -> f32 {
      %at = arith.subi %row, %j : index
      %x = memref.load %in[%at] : memref<?xf32>
      %next = arith.addf %partial, %x : f32
      scf.yield %next : f32
    }
    %half = arith.divsi %i, %c2 : index
    memref.store %sum, %out[%half] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @narrow
// CHECK: %[[N:.*]] = arith.index_cast %arg1 : i32 to index
// CHECK: affine.for %[[I:.*]] = 0 to %[[N]] {
// CHECK: affine.load %arg0[%[[I]] + 1]
// CHECK: memref.store
func.func @narrow(%data: memref<?xf32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 : i32 {
    %exact = arith.addi %i, %c1 overflow<nsw> : i32
    %from = arith.index_cast %exact : i32 to index
    %x = memref.load %data[%from] : memref<?xf32>
    %may_wrap = arith.addi %i, %i : i32
    %to = arith.index_cast %may_wrap : i32 to index
    memref.store %x, %data[%to] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @parallel
// CHECK: affine.parallel (%[[I:.*]], %[[J:.*]]) = (0, 0) to (4, symbol(%arg1)) {
// CHECK-NEXT: affine.store %arg2, %arg0[%[[I]], %[[J]]]
func.func @parallel(%out: memref<4x?xf32>, %n: index, %x: f32) {
  scf.forall (%i, %j) in (4, %n) {
    memref.store %x, %out[%i, %j] : memref<4x?xf32>
  }
  return
}

// The outer loop has no affine form, so the nest in it moves to where its induction variable is a symbol.
// CHECK-LABEL: @dynamic_step
// CHECK: scf.for %[[I:.*]] =
// CHECK-NEXT: func.call @tile.0(%arg3, %arg0, %[[I]])
// CHECK-LABEL: func.func private @tile.0
// CHECK-NEXT: affine.parallel (%[[J:.*]], %[[K:.*]]) = (0, 0) to (64, 64) {
// CHECK-NEXT: affine.store %arg0, %arg1[symbol(%arg2), %[[J]], %[[K]]]
func.func @dynamic_step(%out: memref<?x64x64xf32>, %n: index, %step: index, %x: f32) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %step {
    scf.forall (%j, %k) in (64, 64) {
      memref.store %x, %out[%i, %j, %k] : memref<?x64x64xf32>
    }
  }
  return
}

// CHECK-LABEL: @left_alone
// CHECK: scf.for unsigned
// CHECK-NEXT: memref.store
// CHECK: affine.for
// CHECK-NEXT: memref.store {{.*}} {nontemporal = true}
// CHECK-NEXT: arith.muli
// CHECK-NEXT: memref.store
func.func @left_alone(%out: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %wraps = arith.constant 0x4000000000000000 : index
  scf.for unsigned %i = %c0 to %n step %c4 {
    memref.store %x, %out[%i] : memref<?xf32>
  }
  scf.for %i = %c0 to %n step %c4 {
    memref.store %x, %out[%i] {nontemporal = true} : memref<?xf32>
    %zero = arith.muli %i, %wraps : index
    memref.store %x, %out[%zero] : memref<?xf32>
  }
  return
}

// The product is zero, but no map can hold its factor.
// CHECK-LABEL: @vast_factor
// CHECK: memref.store
func.func @vast_factor(%out: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %vast = arith.constant 0x4000000000000000 : index
  scf.for %i = %c0 to %c1 step %c1 {
    %once = arith.muli %i, %vast : index
    %twice = arith.muli %once, %vast : index
    memref.store %x, %out[%twice] : memref<?xf32>
  }
  return
}
