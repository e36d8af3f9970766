// RUN: ods-opt %s --assume-disjoint-arguments | filecheck %s

!half = memref<4xf32, strided<[1], offset: 4>>

func.func @main(%a: memref<8xf32>, %b: memref<4xf32>) {
  %half = memref.subview %a[4] [4] [1] : memref<8xf32> to !half
  call @reads_both(%a, %half, %b) : (memref<8xf32>, !half, memref<4xf32>) -> ()
  call @writes_one(%a, %half) : (memref<8xf32>, !half) -> ()
  return
}

// CHECK: @reads_both({{.*}} {llvm.noalias}, {{.*}} {llvm.noalias}, {{.*}} {llvm.noalias})
func.func private @reads_both(%whole: memref<8xf32>, %half: !half, %out: memref<4xf32>) {
  %x = affine.load %whole[0] : memref<8xf32>
  affine.store %x, %out[0] : memref<4xf32>
  memref.copy %half, %out : !half to memref<4xf32>
  return
}

// CHECK: @writes_one
// CHECK-NOT: llvm.noalias
func.func private @writes_one(%whole: memref<8xf32>, %half: !half) {
  %x = affine.load %whole[4] : memref<8xf32>
  affine.store %x, %half[0] : !half
  return
}
