// RUN: ods-opt %s --assume-disjoint-arguments --affine-optimize="cpu=znver3 target=x86_64-linux-gnu explain" -o %t 2>&1 \
// RUN:   | filecheck %s
// RUN: filecheck %s --check-prefix=IR < %t
// RUN: ods-opt %s --assume-disjoint-arguments --affine-optimize="cpu=avx512 target=x86_64-linux-gnu explain" -o %t 2>&1 \
// RUN:   | filecheck %s --check-prefix=AVX512
// RUN: ods-opt %s --assume-disjoint-arguments --affine-optimize="target=aarch64-linux-gnu explain" -o %t 2>&1 \
// RUN:   | filecheck %s --check-prefix=NEON
// RUN: not ods-opt %s --affine-optimize="cpu=znver33" 2>&1 | filecheck %s --check-prefix=TYPO

// CHECK: contraction of 1 x (1020 rows, 1024 columns, depth 1024): a 6x16 tile fills 12 of 16 registers
// AVX512: contraction of 1 x (1020 rows, 1024 columns, depth 1024): a 6x64 tile fills 24 of 32 registers
// NEON: contraction of 1 x (1020 rows, 1024 columns, depth 1024): a 6x16 tile fills 24 of 32 registers
// TYPO: error: unknown CPU 'znver33'
// IR-LABEL: @worst_order
// IR: memref.alloc() {alignment = 64 : i64}
// IR-COUNT-12: vector.fma
// IR-NOT: vector.fma
// IR: memref.dealloc
func.func @worst_order(%a: memref<1020x1024xf32>, %b: memref<1024x1024xf32>, %c: memref<1020x1024xf32>) {
  affine.for %j = 0 to 1024 {
    affine.for %k = 0 to 1024 {
      %y = affine.load %b[%k, %j] : memref<1024x1024xf32>
      affine.for %i = 0 to 1020 {
        %x = affine.load %a[%i, %k] : memref<1020x1024xf32>
        %old = affine.load %c[%i, %j] : memref<1020x1024xf32>
        %product = arith.mulf %x, %y fastmath<contract> : f32
        %new = arith.addf %old, %product fastmath<contract> : f32
        affine.store %new, %c[%i, %j] : memref<1020x1024xf32>
      }
    }
  }
  return
}

// With no flags there is no FMA. The epilogue runs on the register tile.
// CHECK: contraction of 1 x (60 rows, 50 columns, depth 40)
// IR-LABEL: @sum_in_a_register
// IR-NOT: vector.fma
// IR: arith.maximumf {{.*}} : vector<
// IR-NOT: vector.fma
// IR: vector.maskedstore
func.func @sum_in_a_register(%a: memref<60x40xf32>, %b: memref<50x40xf32>, %c: memref<60x50xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.parallel (%i, %j) = (0, 0) to (60, 50) {
    %sum = affine.for %k = 0 to 40 iter_args(%old = %zero) -> f32 {
      %x = affine.load %a[%i, %k] : memref<60x40xf32>
      %y = affine.load %b[%j, %k] : memref<50x40xf32>
      %product = arith.mulf %x, %y : f32
      %new = arith.addf %old, %product : f32
      affine.yield %new : f32
    }
    %positive = arith.maximumf %sum, %zero : f32
    affine.store %positive, %c[%i, %j] : memref<60x50xf32>
  }
  return
}

// CHECK: contraction of 1000 x (1000 rows, 1000 columns, depth 1000)
func.func @dynamic_batch(%a: memref<?x?x?xi32>, %b: memref<?x?x?xi32>, %c: memref<?x?x?xi32>, %n: index) {
  %zero = arith.constant 0 : i32
  affine.for %item = 0 to %n {
    affine.for %i = 0 to %n {
      affine.for %j = 0 to %n {
        affine.store %zero, %c[%item, %i, %j] : memref<?x?x?xi32>
        affine.for %k = 0 to %n {
          %x = affine.load %a[%item, %k, %i] : memref<?x?x?xi32>
          %y = affine.load %b[%item, %k, %j] : memref<?x?x?xi32>
          %old = affine.load %c[%item, %i, %j] : memref<?x?x?xi32>
          %product = arith.muli %x, %y : i32
          %new = arith.addi %old, %product : i32
          affine.store %new, %c[%item, %i, %j] : memref<?x?x?xi32>
        }
      }
    }
  }
  return
}

// CHECK: contraction of 1 x (16 rows, 392 columns, depth 72)
func.func @strided_convolution(%x: memref<2x8x29x29xf64>, %w: memref<16x8x3x3xf64>, %y: memref<2x16x14x14xf64>) {
  affine.parallel (%n, %f, %row, %column) = (0, 0, 0, 0) to (2, 16, 14, 14) {
    affine.for %c = 0 to 8 {
      affine.for %u = 0 to 3 {
        affine.for %v = 0 to 3 {
          %pixel = affine.load %x[%n, %c, %row * 2 + %u, %column * 2 + %v] : memref<2x8x29x29xf64>
          %weight = affine.load %w[%f, %c, %u, %v] : memref<16x8x3x3xf64>
          %old = affine.load %y[%n, %f, %row, %column] : memref<2x16x14x14xf64>
          %new = math.fma %pixel, %weight, %old : f64
          affine.store %new, %y[%n, %f, %row, %column] : memref<2x16x14x14xf64>
        }
      }
    }
  }
  return
}

// The flags let the old element start the sum, in place of ending it.
// CHECK: contraction of 1 x (30 rows, 20 columns, depth 10)
func.func @added_last(%a: memref<30x10xf32>, %b: memref<10x20xf32>, %c: memref<30x20xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 30 {
    affine.for %j = 0 to 20 {
      %sum = affine.for %k = 0 to 10 iter_args(%old = %zero) -> f32 {
        %x = affine.load %a[%i, %k] : memref<30x10xf32>
        %y = affine.load %b[%k, %j] : memref<10x20xf32>
        %product = arith.mulf %x, %y fastmath<fast> : f32
        %new = arith.addf %old, %product fastmath<fast> : f32
        affine.yield %new : f32
      }
      %before = affine.load %c[%i, %j] : memref<30x20xf32>
      %after = arith.addf %before, %sum fastmath<fast> : f32
      affine.store %after, %c[%i, %j] : memref<30x20xf32>
    }
  }
  return
}
