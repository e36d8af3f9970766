// RUN: ods-opt %s --outline-nests | filecheck %s

// Nests share a function only if their constants, types and pattern of buffers agree.
// CHECK-LABEL: @fills
// CHECK: call @nest_0(%arg0)
// CHECK-NEXT: call @nest_0(%arg1)
// CHECK-NEXT: call @nest_1(%arg0)
// CHECK-NEXT: call @nest_2(%arg2)
// CHECK-NEXT: call @nest_3(%arg1, %arg0)
// CHECK-NEXT: call @nest_4(%arg1)
// CHECK-NEXT: return
func.func @fills(%a: memref<4xf32>, %b: memref<4xf32>, %longer: memref<5xf32>) {
  %zero = arith.constant 0.0 : f32
  %also_zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  affine.for %i = 0 to 4 { affine.store %zero, %a[%i] : memref<4xf32> }
  affine.for %i = 0 to 4 { affine.store %also_zero, %b[%i] : memref<4xf32> }
  affine.for %i = 0 to 4 { affine.store %minus_zero, %a[%i] : memref<4xf32> }
  affine.for %i = 0 to 4 { affine.store %zero, %longer[%i] : memref<5xf32> }
  affine.for %i = 0 to 4 {
    %x = affine.load %b[3 - %i] : memref<4xf32>
    affine.store %x, %a[%i] : memref<4xf32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %b[3 - %i] : memref<4xf32>
    affine.store %x, %b[%i] : memref<4xf32>
  }
  return
}
