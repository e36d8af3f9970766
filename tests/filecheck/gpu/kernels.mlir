// RUN: ods-opt %s --split-input-file --gpu-compile=chip=sm_80 | filecheck %s

// Equal steps share a kernel, whose threads each load four elements before they store one.
// CHECK-LABEL: gpu.func @steps_kernel(
// CHECK-SAME: {llvm.noalias, llvm.readonly}
// CHECK-SAME: known_block_size = array<i32: 256, 1, 1>, known_grid_size = array<i32: 4096, 1, 1>
// CHECK-COUNT-4: memref.load
// CHECK-COUNT-4: memref.store
// CHECK-NOT: gpu.func
// CHECK: func.func @steps
// CHECK-COUNT-2: gpu.launch_func @kernels::@steps_kernel blocks
func.func @steps(%x: memref<4194304xf32>, %y: memref<4194304xf32>, %z: memref<4194304xf32>) {
  linalg.abs ins(%x : memref<4194304xf32>) outs(%y : memref<4194304xf32>)
  linalg.abs ins(%x : memref<4194304xf32>) outs(%z : memref<4194304xf32>)
  return
}

// -----

// Blocks share a long sum, and a second kernel adds their parts.
// CHECK-LABEL: gpu.func @sum_kernel(
// CHECK-SAME: workgroup(%{{.*}} : memref<256xi32, #gpu.address_space<workgroup>>)
// CHECK: gpu.barrier
// CHECK: func.func @sum
// CHECK: gpu.launch_func @kernels::@sum_kernel blocks in (%c122,
// CHECK: gpu.launch_func @kernels::@sum_kernel_0 blocks in (%c1
func.func @sum(%x: memref<1000000xi32>, %total: memref<i32>) {
  linalg.reduce { arith.addi } ins(%x : memref<1000000xi32>) outs(%total : memref<i32>) dimensions = [0]
  return
}

// -----

// Floats that may not be reordered are added by one thread.
// CHECK-LABEL: gpu.func @in_order_kernel(
// CHECK-SAME: known_block_size = array<i32: 1, 1, 1>
// CHECK-NOT: gpu.barrier
func.func @in_order(%x: memref<1000xf32>, %total: memref<f32>) {
  linalg.reduce { arith.addf } ins(%x : memref<1000xf32>) outs(%total : memref<f32>) dimensions = [0]
  return
}

// -----

// Threads talk through %x, so LLVM must not take it for noalias and move its accesses across the barrier.
// CHECK-LABEL: gpu.func @neighbours_kernel(%{{[a-z0-9]*}}: memref<2xindex>) kernel
func.func @neighbours(%x: memref<2xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    memref.store %tx, %x[%tx] : memref<2xindex>
    gpu.barrier
    %other = arith.xori %tx, %c1 : index
    %0 = memref.load %x[%other] : memref<2xindex>
    gpu.barrier
    memref.store %0, %x[%tx] : memref<2xindex>
    gpu.terminator
  }
  return
}
