// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: index, %arg1: f32, %arg2: i32, %arg3: vector<4xf32>) {
    %0 = math.absf %arg1 : f32
    %1 = math.ceil %arg1 : f32
    %2 = math.floor %arg1 : f32
    %3 = math.trunc %arg1 : f32
    %4 = math.round %arg1 : f32
    %5 = math.roundeven %arg1 : f32
    %6 = math.exp %arg1 : f32
    %7 = math.exp2 %arg1 : f32
    %8 = math.expm1 %arg1 : f32
    %9 = math.log %arg1 : f32
    %10 = math.log2 %arg1 : f32
    %11 = math.log10 %arg1 : f32
    %12 = math.log1p %arg1 : f32
    %13 = math.sqrt %arg1 : f32
    %14 = math.rsqrt %arg1 : f32
    %15 = math.cbrt %arg1 : f32
    %16 = math.sin %arg1 : f32
    %17 = math.cos %arg1 : f32
    %18 = math.tan %arg1 : f32
    %19 = math.asin %arg1 : f32
    %20 = math.acos %arg1 : f32
    %21 = math.atan %arg1 : f32
    %22 = math.sinh %arg1 : f32
    %23 = math.cosh %arg1 : f32
    %24 = math.tanh %arg1 : f32
    %25 = math.asinh %arg1 : f32
    %26 = math.acosh %arg1 : f32
    %27 = math.atanh %arg1 : f32
    %28 = math.erf %arg1 : f32
    %29 = math.erfc %arg1 : f32
    %30 = math.isfinite %arg1 : f32
    %31 = math.isinf %arg1 : f32
    %32 = math.isnan %arg1 : f32
    %33 = math.isnormal %arg1 : f32
    %34 = math.copysign %arg1, %arg1 : f32
    %35 = math.powf %arg3, %arg3 fastmath<afn> : vector<4xf32>
    %36 = math.atan2 %arg1, %arg1 : f32
    %37 = math.fma %arg1, %arg1, %arg1 : f32
    %38 = math.clampf %arg1 to [%arg1, %arg1] : f32
    %39 = math.fpowi %arg1, %arg2 : f32, i32
    %40 = math.absi %arg2 : i32
    %41 = math.ctlz %arg2 : i32
    %42 = math.cttz %arg0 : index
    %43 = math.ctpop %arg2 : i32
    %44 = math.ipowi %arg2, %arg2 : i32
    %sin, %cos = math.sincos %arg1 : f32
    return
  }
}
