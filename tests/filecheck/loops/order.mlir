// RUN: ods-opt %s --assume-disjoint-arguments --affine-loop-interchange | filecheck %s
// RUN: ods-opt %s --affine-loop-interchange | filecheck %s --check-prefix=SHARED
// RUN: ods-opt %s --assume-disjoint-arguments --affine-loop-tile="target=x86_64-linux-gnu cpu=znver3" \
// RUN:   | filecheck %s --check-prefix=TILED
// RUN: ods-opt %s --assume-disjoint-arguments --affine-parallelize=threads=2 | filecheck %s --check-prefix=THREADS
// RUN: ods-opt %s --affine-loop-tile=tile-size=8 -o %t 2>&1 | filecheck %s --check-prefix=REFUSED

// REFUSED: warning: not tiled: two of its memrefs may overlap; --assume-disjoint-arguments
// REFUSED: warning: not tiled: an iteration may depend on an earlier one

// CHECK-LABEL: @by_columns
// CHECK-NEXT: affine.for %{{.*}} = 0 to 500
// CHECK-NEXT: affine.for %{{.*}} = 0 to 600
// SHARED-LABEL: @by_columns
// SHARED-NEXT: affine.for %{{.*}} = 0 to 600
// THREADS-LABEL: @by_columns
// THREADS-NEXT: affine.parallel (%{{.*}}) = (0) to (2)
// THREADS-NEXT: affine.for %{{.*}} = 0 to 300
func.func @by_columns(%a: memref<500x600xf32>, %b: memref<500x600xf32>) {
  affine.for %j = 0 to 600 {
    affine.for %i = 0 to 500 {
      %x = affine.load %a[%i, %j] : memref<500x600xf32>
      affine.store %x, %b[%i, %j] : memref<500x600xf32>
    }
  }
  return
}

// The distance is (1, -1), which the other order would reverse. Only the inner loop is parallel, and it is too short.
// CHECK-LABEL: @wavefront
// CHECK-NEXT: affine.for %{{.*}} = 0 to 599
// TILED-LABEL: @wavefront
// TILED-NOT: step
// THREADS-LABEL: @wavefront
// THREADS-NOT: affine.parallel
func.func @wavefront(%a: memref<1500x600xf32>) {
  affine.for %j = 0 to 599 {
    affine.for %i = 0 to 1499 {
      %x = affine.load %a[%i + 1, %j] : memref<1500x600xf32>
      affine.store %x, %a[%i, %j + 1] : memref<1500x600xf32>
    }
  }
  return
}

// A sum over both loops keeps its order unless its flags allow another.
// CHECK-LABEL: @totals
// CHECK-NEXT: affine.for %{{.*}} = 0 to 600
// CHECK: arith.addf %{{.*}} : f32
// CHECK: affine.for %{{.*}} = 0 to 500
// CHECK-NEXT: affine.for %{{.*}} = 0 to 600
// CHECK: fastmath<reassoc>
// THREADS-LABEL: @totals
// THREADS-NOT: affine.parallel
func.func @totals(%a: memref<500x600xf32>, %sum: memref<f32>) {
  affine.for %j = 0 to 600 {
    affine.for %i = 0 to 500 {
      %x = affine.load %a[%i, %j] : memref<500x600xf32>
      %old = affine.load %sum[] : memref<f32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sum[] : memref<f32>
    }
  }
  affine.for %j = 0 to 600 {
    affine.for %i = 0 to 500 {
      %x = affine.load %a[%i, %j] : memref<500x600xf32>
      %old = affine.load %sum[] : memref<f32>
      %new = arith.addf %old, %x fastmath<reassoc> : f32
      affine.store %new, %sum[] : memref<f32>
    }
  }
  return
}

// TILED-LABEL: @transpose
// TILED-NEXT: affine.for %{{.*}} = 0 to 1024 step 64
// TILED-NEXT: affine.for %{{.*}} = 0 to 1024 step 16
// TILED-NEXT: affine.for %{{.*}} = 0 to 64
// TILED-NEXT: affine.for %{{.*}} = 0 to 16
// THREADS-LABEL: @transpose
func.func @transpose(%a: memref<1024x1024xf32>, %b: memref<1024x1024xf32>) {
  affine.for %i = 0 to 1024 {
    affine.for %j = 0 to 1024 {
      %x = affine.load %a[%j, %i] : memref<1024x1024xf32>
      affine.store %x, %b[%i, %j] : memref<1024x1024xf32>
    }
  }
  return
}

// TILED-LABEL: @small_transpose
// TILED-NOT: step
func.func @small_transpose(%a: memref<50x50xf32>, %b: memref<50x50xf32>) {
  affine.for %i = 0 to 50 {
    affine.for %j = 0 to 50 {
      %x = affine.load %a[%j, %i] : memref<50x50xf32>
      affine.store %x, %b[%i, %j] : memref<50x50xf32>
    }
  }
  return
}
