// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @parts(%x: f32, %y: f32, %z: complex<f32>) -> (f32, f32, complex<f32>, f32, complex<f32>, complex<f32>) {
  %joined = complex.create %x, %y : complex<f32>
  %0 = complex.im %joined : complex<f32>
  %constant = complex.constant [2.0 : f32, 3.0 : f32] : complex<f32>
  %1 = complex.re %constant : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %2 = complex.create %re, %im : complex<f32>
  %negated = complex.neg %joined : complex<f32>
  %3 = complex.re %negated : complex<f32>
  %4 = complex.create %im, %re : complex<f32>
  %conjugate = complex.conj %z : complex<f32>
  %5 = complex.conj %conjugate : complex<f32>
  return %0, %1, %2, %3, %4, %5 : f32, f32, complex<f32>, f32, complex<f32>, complex<f32>
}
// CHECK-LABEL: @parts(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK: %[[NEGATED:.*]] = arith.negf %arg0
// CHECK-NEXT: %[[SWAPPED:.*]] = complex.create
// CHECK-NEXT: return %arg1, %cst, %arg2, %[[NEGATED]], %[[SWAPPED]], %arg2

// -----

func.func @identities(%a: complex<f32>, %b: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.sub %a, %zero : complex<f32>
  %1 = complex.add %b, %zero fastmath<fast> : complex<f32>
  %2 = complex.mul %a, %one fastmath<fast> : complex<f32>
  %sum = complex.add %b, %a : complex<f32>
  %3 = complex.sub %sum, %a fastmath<fast> : complex<f32>
  %difference = complex.sub %a, %b : complex<f32>
  %4 = complex.add %b, %difference fastmath<fast> : complex<f32>
  %log = complex.log %b : complex<f32>
  %5 = complex.exp %log fastmath<fast> : complex<f32>
  return %0, %1, %2, %3, %4, %5 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}
// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0, %arg1, %arg0, %arg1, %arg0, %arg1

// -----

func.func @bitcasts(%n: i64) -> (f64, complex<f32>) {
  %z = complex.bitcast %n : i64 to complex<f32>
  %0 = complex.bitcast %z : complex<f32> to f64
  %x = arith.bitcast %n : i64 to f64
  %1 = complex.bitcast %x : f64 to complex<f32>
  return %0, %1 : f64, complex<f32>
}
// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : i64 to f64
// CHECK-NEXT: %1 = complex.bitcast %arg0 : i64 to complex<f32>
// CHECK-NEXT: return %0, %1
