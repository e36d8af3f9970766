// Each block reverses its row through workgroup memory, and adds the row's sum.
func.func @main(%x: memref<3x6xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %unused = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c3, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c6, %sy = %c1, %sz = %c1)
             dynamic_shared_memory_size %unused
             workgroup(%row : memref<6xi32, #gpu.address_space<workgroup>>) {
    %own = memref.load %x[%by, %tx] : memref<3x6xi32>
    memref.store %own, %row[%tx] : memref<6xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %opposite = arith.subi %c5, %tx : index
    %other = memref.load %row[%opposite] : memref<6xi32, #gpu.address_space<workgroup>>
    %total = gpu.all_reduce add %own uniform {} : (i32) -> i32
    %sum = arith.addi %other, %total : i32
    memref.store %sum, %x[%by, %tx] : memref<3x6xi32>
    gpu.terminator
  }
  return
}
