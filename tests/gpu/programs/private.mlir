// Each thread has an array of its own, and takes the high halves of products of 64 bits.
func.func @main(%x: memref<4xi64>, %y: memref<4xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %factor = arith.constant -7046029254386353131 : i64
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             private(%pair : memref<2xi64, #gpu.address_space<private>>) {
    %own = memref.load %x[%tx] : memref<4xi64>
    %large = arith.muli %own, %factor : i64
    %low, %signed = arith.mulsi_extended %large, %factor : i64
    %same, %unsigned = arith.mului_extended %large, %factor : i64
    memref.store %signed, %pair[%c0] : memref<2xi64, #gpu.address_space<private>>
    memref.store %unsigned, %pair[%c1] : memref<2xi64, #gpu.address_space<private>>
    %which = arith.andi %tx, %c1 : index
    %high = memref.load %pair[%which] : memref<2xi64, #gpu.address_space<private>>
    memref.store %high, %x[%tx] : memref<4xi64>
    memref.store %low, %y[%tx] : memref<4xi64>
    gpu.terminator
  }
  return
}
