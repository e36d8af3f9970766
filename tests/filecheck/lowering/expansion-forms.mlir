// RUN: ods-opt %s --arith-expand --expand-strided-metadata --convert-math-to-libm --convert-math-to-funcs=min-width-of-fpowi-exponent=32 --convert-index-to-llvm --convert-complex-to-standard --split-input-file --verify-diagnostics | filecheck %s

// CHECK-LABEL: @scaled
// CHECK: %[[WIDE:.*]] = arith.extf %arg0 : f4E2M1FN to f32
// CHECK: %[[EXPONENT:.*]] = arith.truncf %arg1 : f16 to f8E8M0FNU
// CHECK: %[[SCALE:.*]] = arith.extf %[[EXPONENT]] : f8E8M0FNU to f32
// CHECK: arith.mulf %[[WIDE]], %[[SCALE]]
// CHECK: %[[SMALL:.*]] = arith.divf
// CHECK: arith.truncf %[[SMALL]] downward : f32 to f4E2M1FN
func.func @scaled(%x: f4E2M1FN, %scale: f16) -> f4E2M1FN {
  %wide = arith.scaling_extf %x, %scale : f4E2M1FN, f16 to f32
  %y = arith.scaling_truncf %wide, %scale downward : f32, f16 to f4E2M1FN
  return %y : f4E2M1FN
}

// CHECK-LABEL: @known_layout
// CHECK-NOT: extract_strided_metadata
// CHECK: %[[STRIDE:.*]] = arith.constant 4 : index
// CHECK: return %arg0, %[[STRIDE]]
func.func @known_layout(%n: index) -> (index, index) {
  %a = memref.alloc(%n) : memref<?x4xf32>
  %b = memref.cast %a : memref<?x4xf32> to memref<?x?xf32>
  %parts:6 = memref.extract_strided_metadata %b : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  return %parts#2, %parts#4 : index, index
}

// CHECK-LABEL: @left_alone
// CHECK: math.fpowi
// CHECK: math.ctlz
// CHECK: llvm.intr.smax
// CHECK: arith.addi
func.func @left_alone(%x: f32, %n: i16, %i: index) -> (f32, i16, index) {
  %power = math.fpowi %x, %n : f32, i16
  %zeros = math.ctlz %n : i16
  %j = index.maxs %i, %i
  %k = arith.addi %j, %i : index
  return %power, %zeros, %k : f32, i16, index
}

// CHECK-LABEL: @parts
// CHECK: arith.negf
// CHECK-NOT: complex.create
// CHECK: math.atan2
func.func @parts(%z: complex<f32>) -> f32 {
  %conjugate = complex.conj %z : complex<f32>
  %angle = complex.angle %conjugate : complex<f32>
  return %angle : f32
}

// -----

// expected-error @+1 {{'sinf' hides the C function that lowered code calls}}
func.func private @sinf(f64) -> f64
func.func @sine(%x: f32) -> f32 {
  %y = math.sin %x : f32
  return %y : f32
}

// -----

func.func @quadruple(%x: f128) -> f128 {
  // expected-error @+1 {{the C library has no function on 'f128'}}
  %y = math.sin %x : f128
  return %y : f128
}

// -----

func.func @any_size(%x: tensor<?xi32>) -> tensor<?xi32> {
  // expected-error @+1 {{cannot be expanded: 'tensor<?xi32>' has no constants}}
  %y = arith.ceildivsi %x, %x : tensor<?xi32>
  return %y : tensor<?xi32>
}
