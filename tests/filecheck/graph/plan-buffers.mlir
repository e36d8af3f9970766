// RUN: ods-opt %s --plan-buffers | filecheck %s

// The third buffer takes the place of the first.
// CHECK-LABEL: @reuses
// CHECK-NEXT: %[[ARENA:.*]] = memref.alloc() {alignment = 64 : i64} : memref<512xi8>
// CHECK: memref.view %[[ARENA]][%c0][]
// CHECK: memref.view %[[ARENA]][%c256][]
// CHECK: memref.view %[[ARENA]][%c0_{{.*}}][]
// CHECK: memref.dealloc %[[ARENA]]
// CHECK-NEXT: return
func.func @reuses(%x: memref<64xf32>) {
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  %c = memref.alloc() : memref<64xf32>
  memref.copy %x, %a : memref<64xf32> to memref<64xf32>
  memref.copy %a, %b : memref<64xf32> to memref<64xf32>
  memref.copy %b, %c : memref<64xf32> to memref<64xf32>
  memref.copy %c, %x : memref<64xf32> to memref<64xf32>
  memref.dealloc %a : memref<64xf32>
  return
}

// The next iteration reads %kept again, so it lives for the whole loop.
// CHECK-LABEL: @lives_through_a_loop
// CHECK-NEXT: memref<512xi8>
func.func @lives_through_a_loop(%x: memref<64xf32>) {
  %kept = memref.alloc() : memref<64xf32>
  memref.copy %x, %kept : memref<64xf32> to memref<64xf32>
  affine.for %i = 0 to 2 {
    memref.copy %kept, %x : memref<64xf32> to memref<64xf32>
    %scratch = memref.alloc() : memref<64xf32>
    memref.copy %x, %scratch : memref<64xf32> to memref<64xf32>
    memref.dealloc %scratch : memref<64xf32>
  }
  return
}

func.func private @unknown(memref<64xf32>)

// CHECK-LABEL: @escapes
// CHECK-NOT: memref.view
func.func @escapes() -> memref<?xf32> {
  %passed = memref.alloc() : memref<64xf32>
  call @unknown(%passed) : (memref<64xf32>) -> ()
  %returned = memref.alloc() : memref<64xf32>
  %view = memref.cast %returned : memref<64xf32> to memref<?xf32>
  return %view : memref<?xf32>
}

func.func private @fills(%x: memref<64xf32>, %from: memref<64xf32>) {
  memref.copy %from, %x : memref<64xf32> to memref<64xf32>
  return
}

func.func private @forwards(%x: memref<64xf32>, %from: memref<64xf32>) {
  call @fills(%x, %from) : (memref<64xf32>, memref<64xf32>) -> ()
  return
}

func.func private @frees(%x: memref<64xf32>) {
  memref.dealloc %x : memref<64xf32>
  return
}

func.func private @leaks(%x: memref<64xf32>) {
  call @unknown(%x) : (memref<64xf32>) -> ()
  return
}

// A buffer is followed into callees. Two that one call takes live at once.
// CHECK-LABEL: @through_calls
// CHECK-NEXT: memref<512xi8>
// CHECK-COUNT-2: memref.view
// CHECK-COUNT-2: memref.alloc() : memref<64xf32>
func.func @through_calls() {
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  call @forwards(%a, %b) : (memref<64xf32>, memref<64xf32>) -> ()
  %freed = memref.alloc() : memref<64xf32>
  call @frees(%freed) : (memref<64xf32>) -> ()
  %leaked = memref.alloc() : memref<64xf32>
  call @leaks(%leaked) : (memref<64xf32>) -> ()
  return
}
