// REQUIRES: mlir
// RUN: odsc run %s -e product 1+2j 3-1j | filecheck %s --check-prefix=PRODUCT
// RUN: odsc run %s > %t && filecheck %s < %t
// RUN: ods-opt %s --convert-to-llvm | mlir-runner --entry-point-result=void | diff - %t
// RUN: ods-opt %s --convert-complex-to-llvm | not grep 'complex\.'
// RUN: mlir-opt %s --convert-complex-to-standard | odsc run - | diff - %t

// PRODUCT: (5+5j)
func.func @product(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %c = complex.mul %a, %b : complex<f32>
  return %c : complex<f32>
}

// CHECK: ( 1, -2 )
func.func @main() {
  %a = complex.constant [-3.0 : f32, -4.0 : f32] : complex<f32>
  %root = complex.sqrt %a : complex<f32>
  %real = complex.re %root : complex<f32>
  %imaginary = complex.im %root : complex<f32>
  %parts = vector.from_elements %real, %imaginary : vector<2xf32>
  vector.print %parts : vector<2xf32>
  return
}
