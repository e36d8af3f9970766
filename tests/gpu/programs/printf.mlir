func.func @main(%x: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %float = memref.load %x[%c0] : memref<1xf32>
    %byte = arith.fptosi %float : f32 to i8
    gpu.printf "%d is %.2f, 100%% in thread %lld\0A", %byte, %float, %tx : i8, f32, index
    gpu.terminator
  }
  return
}
