// A kernel of the program's own, with its own buffers, copies and tokens.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @axpy(%a: f32, %x: memref<?xf32>, %y: memref<?xf32>) kernel {
      %c0 = arith.constant 0 : index
      %i = gpu.global_id x
      %size = memref.dim %x, %c0 : memref<?xf32>
      %is_inside = arith.cmpi ult, %i, %size : index
      scf.if %is_inside {
        %0 = memref.load %x[%i] : memref<?xf32>
        %1 = memref.load %y[%i] : memref<?xf32>
        %2 = arith.mulf %a, %0 : f32
        %3 = arith.addf %2, %1 : f32
        memref.store %3, %y[%i] : memref<?xf32>
      }
      gpu.return
    }
  }
  func.func @main(%x: memref<?xf32>, %y: memref<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %a = arith.constant 2.5 : f32
    %size = memref.dim %x, %c0 : memref<?xf32>
    %blocks = arith.ceildivui %size, %c8 : index
    %t0 = gpu.wait async
    %copy, %t1 = gpu.alloc async [%t0] (%size) : memref<?xf32>
    %t2 = gpu.memcpy async [%t1] %copy, %x : memref<?xf32>, memref<?xf32>
    %t3 = gpu.launch_func async [%t2] @kernels::@axpy blocks in (%blocks, %c1, %c1) threads in (%c8, %c1, %c1)
        args(%a : f32, %copy : memref<?xf32>, %y : memref<?xf32>)
    %t4 = gpu.dealloc async [%t3] %copy : memref<?xf32>
    gpu.wait [%t4]
    return
  }
}
