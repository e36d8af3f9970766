// RUN: ods-opt %s --assume-disjoint-arguments --outline-parallel-loops=threads=4 --canonicalize | filecheck %s

// Two rows cannot keep four threads busy, so they share rows and columns.
// CHECK-LABEL: func.func private @parallel.0
// CHECK-SAME: (%arg0: index, %arg1: index, %arg2: f32, %arg3: memref<2x50000xf32> {llvm.noalias})
// CHECK: scf.for %[[N:.*]] = %arg0 to %arg1
// CHECK: %[[J:.*]] = arith.remui %[[N]], %c50000
// CHECK: %[[I:.*]] = arith.divui %[[N]], %c50000
// CHECK: memref.store %arg2, %arg3[%[[I]], %[[J]]]
// CHECK-LABEL: func.func @fill
// CHECK: call @parallel.0(%c0, %c100000, %arg1, %arg0) {odsc.threads = 4 : i64}
// CHECK: scf.parallel
func.func @fill(%a: memref<2x50000xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %columns = arith.constant 50000 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %columns) step (%c1, %c1) {
    memref.store %x, %a[%i, %j] : memref<2x50000xf32>
  }
  // Too little work to wake a thread for.
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    memref.store %x, %a[%i, %i] : memref<2x50000xf32>
  }
  return
}

// CHECK-LABEL: func.func private @apart(%arg0: memref<f32> {llvm.noalias}, %arg1: memref<f32> {llvm.noalias})
func.func private @apart(%a: memref<f32>, %b: memref<f32>) { return }
// CHECK-LABEL: func.func private @together(%arg0: memref<f32>, %arg1: memref<f32>)
func.func private @together(%a: memref<f32>, %b: memref<f32>) {
  memref.copy %a, %b : memref<f32> to memref<f32>
  return
}

func.func @caller(%a: memref<f32>) {
  %b = memref.alloca() : memref<f32>
  call @apart(%a, %b) : (memref<f32>, memref<f32>) -> ()
  call @together(%a, %b) : (memref<f32>, memref<f32>) -> ()
  call @together(%a, %a) : (memref<f32>, memref<f32>) -> ()
  return
}
