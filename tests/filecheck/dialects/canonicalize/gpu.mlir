// RUN: ods-opt %s --split-input-file --canonicalize | filecheck %s

func.func @launch(%n: index, %x: f32) {
  %one = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %n, %sz = %one) {
    gpu.barrier
    gpu.barrier
    %0 = gpu.all_reduce add %x {} : (f32) -> f32
    %1 = gpu.subgroup_reduce add %0 cluster(size = 1) : (f32) -> f32
    %2 = gpu.subgroup_broadcast %1, first_active_lane : f32
    %3 = gpu.subgroup_broadcast %2, first_active_lane : f32
    gpu.printf "", %bx, %by, %tx, %ty, %3 : index, index, index, index, f32
    cf.br ^again
  ^again:
    %4 = gpu.subgroup_reduce mul %x : (f32) -> f32
    %5 = arith.cmpf olt, %4, %x : f32
    cf.cond_br %5, ^again, ^end
  ^end:
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @launch
// CHECK:      %[[ZERO:.*]] = arith.constant 0 : index
// CHECK:      gpu.launch blocks(%[[BX:[a-z0-9]+]], {{.*}} threads(%{{[a-z0-9]+}}, %[[TY:[a-z0-9]+]],
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: %[[SUM:.*]] = gpu.all_reduce add %arg1 uniform {
// CHECK-NEXT: }
// CHECK-NEXT: %[[FIRST:.*]] = gpu.subgroup_broadcast %[[SUM]],
// CHECK-NEXT: gpu.printf "", %[[BX]], %[[ZERO]], %[[ZERO]], %[[TY]], %[[FIRST]] :
// CHECK:      gpu.subgroup_reduce mul %arg1 : (f32)

// -----

func.func @waits(%t: !gpu.async.token, %u: !gpu.async.token) {
  gpu.wait
  %ready = gpu.wait async
  %same = gpu.wait async [%t]
  %unused = gpu.wait async [%t, %u]
  gpu.wait [%ready, %same]
  return
}
// CHECK-LABEL: func @waits
// CHECK-NEXT: gpu.wait [%arg0]
// CHECK-NEXT: return

// -----

func.func @buffers(%n: index, %x: f32, %host: memref<4xf32>, %t: !gpu.async.token) -> (index, memref<?xf32>) {
  %one = arith.constant 1 : index
  %a = gpu.alloc (%n) : memref<2x?xf32>
  %size = memref.dim %a, %one : memref<2x?xf32>
  %unread = gpu.alloc () : memref<4xf32>
  %copied = gpu.memcpy async [%t] %unread, %host : memref<4xf32>, memref<4xf32>
  gpu.wait [%copied]
  %cast = memref.cast %host : memref<4xf32> to memref<?xf32>
  %read = gpu.alloc (%n) : memref<?xf32>
  gpu.memset %cast, %x : memref<?xf32>, f32
  gpu.memcpy %read, %cast : memref<?xf32>, memref<?xf32>
  return %size, %read : index, memref<?xf32>
}
// CHECK-LABEL: func @buffers
// CHECK-NEXT: gpu.wait [%arg3]
// CHECK-NEXT: %[[READ:.*]] = gpu.alloc (%arg0) : memref<?xf32>
// CHECK-NEXT: gpu.memset %arg2, %arg1 : memref<4xf32>, f32
// CHECK-NEXT: gpu.memcpy %[[READ]], %arg2 : memref<?xf32>, memref<4xf32>
// CHECK-NEXT: return %arg0, %[[READ]]
