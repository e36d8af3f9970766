// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: complex<f32>, %arg1: f32, %arg2: i32) attributes {a = #complex.number<:f32 1.000000e-01, -2.500000e+00> : complex<f32>, b = #complex.number<:f64 1.000000e-01, 1.000000e+300> : complex<f64>, c = #complex.number<:f16 1.000000e+00, 0.000000e+00> : complex<f16>} {
    %cst = complex.constant [1.000000e+00 : f32, -5.000000e-01 : f32] : complex<f32>
    %cst_0 = complex.constant [1, 2] {a} : complex<i64>
    %0 = complex.create %arg1, %arg1 : complex<f32>
    %1 = complex.bitcast %arg0 : complex<f32> to i64
    %2 = complex.powi %arg0, %arg2 : complex<f32>, i32
    %3 = complex.powi %arg0, %arg2 fastmath<none> : complex<f32>, i32
    %4 = complex.mul %arg0, %arg0 fastmath<nnan,contract> {a} : complex<f32>
    %5 = complex.abs %arg0 fastmath<fast> : complex<f32>
    %6 = complex.abs %arg0 : complex<f32>
    %7 = complex.angle %arg0 : complex<f32>
    %8 = complex.re %arg0 : complex<f32>
    %9 = complex.im %arg0 : complex<f32>
    %10 = complex.neg %arg0 : complex<f32>
    %11 = complex.conj %arg0 : complex<f32>
    %12 = complex.exp %arg0 : complex<f32>
    %13 = complex.log %arg0 : complex<f32>
    %14 = complex.expm1 %arg0 : complex<f32>
    %15 = complex.log1p %arg0 : complex<f32>
    %16 = complex.sqrt %arg0 : complex<f32>
    %17 = complex.rsqrt %arg0 : complex<f32>
    %18 = complex.sign %arg0 : complex<f32>
    %19 = complex.sin %arg0 : complex<f32>
    %20 = complex.cos %arg0 : complex<f32>
    %21 = complex.tan %arg0 : complex<f32>
    %22 = complex.tanh %arg0 : complex<f32>
    %23 = complex.add %arg0, %arg0 : complex<f32>
    %24 = complex.sub %arg0, %arg0 : complex<f32>
    %25 = complex.mul %arg0, %arg0 : complex<f32>
    %26 = complex.div %arg0, %arg0 : complex<f32>
    %27 = complex.pow %arg0, %arg0 : complex<f32>
    %28 = complex.atan2 %arg0, %arg0 : complex<f32>
    %29 = complex.eq %arg0, %arg0 : complex<f32>
    %30 = complex.neq %arg0, %arg0 : complex<f32>
    return
  }
}
