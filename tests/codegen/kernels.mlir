// What test_build.py compiles for client.c.

func.func @matmul(%a: memref<101x67xf32>, %b: memref<67x83xf32>, %c: memref<101x83xf32>) {
  affine.for %i = 0 to 101 {
    affine.for %j = 0 to 83 {
      affine.for %k = 0 to 67 {
        %x = affine.load %a[%i, %k] : memref<101x67xf32>
        %y = affine.load %b[%k, %j] : memref<67x83xf32>
        %old = affine.load %c[%i, %j] : memref<101x83xf32>
        %product = arith.mulf %x, %y fastmath<contract,reassoc> : f32
        %new = arith.addf %old, %product fastmath<contract,reassoc> : f32
        affine.store %new, %c[%i, %j] : memref<101x83xf32>
      }
    }
  }
  return
}

func.func @halves(%x: f64) -> (f16, bf16) {
  %half = arith.truncf %x : f64 to f16
  %brain = arith.truncf %x : f64 to bf16
  return %half, %brain : f16, bf16
}

func.func @ramp(%size: index) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %ramp = memref.alloc(%size) : memref<?xi32>
  %has_room = arith.cmpi sgt, %size, %c0 : index
  cf.assert %has_room, "the ramp is empty"
  scf.forall (%i) in (%size) {
    %number = arith.index_cast %i : index to i32
    memref.store %number, %ramp[%i] : memref<?xi32>
  }
  return %ramp : memref<?xi32>
}

func.func @first(%a: memref<?xi32>) -> i32 attributes {llvm.emit_c_interface} {
  %first = affine.load %a[0] : memref<?xi32>
  return %first : i32
}
