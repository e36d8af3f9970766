// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: index, %arg1: i1, %arg2: f32, %arg3: i32, %arg4: vector<4xi1>, %arg5: vector<4xf32>, %arg6: tensor<8xf32>) {
    %true = arith.constant true
    %c-5_i8 = arith.constant -5 : i8
    %c5 = arith.constant 5 : index
    %cst = arith.constant dense<1> : vector<2xi32>
    %c340282366920938463463374607431768211455_i129 = arith.constant 340282366920938463463374607431768211455 : i129
    %0 = arith.select %arg4, %arg5, %arg5 : vector<4xi1>, vector<4xf32>
    %1 = arith.select %arg1, %arg5, %arg5 {a} : vector<4xf32>
    %2 = arith.addi %arg3, %arg3 overflow<nsw, nuw> : i32
    %3 = arith.subi %arg3, %arg3 : i32
    %4 = arith.muli %arg3, %arg3 : i32
    %5 = arith.divsi %arg3, %arg3 exact : i32
    %6 = arith.divui %arg3, %arg3 : i32
    %7 = arith.ceildivsi %arg3, %arg3 : i32
    %8 = arith.ceildivui %arg3, %arg3 : i32
    %9 = arith.floordivsi %arg3, %arg3 : i32
    %10 = arith.remsi %arg3, %arg3 : i32
    %11 = arith.remui %arg3, %arg3 : i32
    %12 = arith.andi %arg3, %arg3 : i32
    %13 = arith.ori %arg3, %arg3 : i32
    %14 = arith.xori %arg3, %arg3 : i32
    %15 = arith.shli %arg3, %arg3 overflow<nuw> : i32
    %16 = arith.shrsi %arg3, %arg3 : i32
    %17 = arith.shrui %arg3, %arg3 exact : i32
    %18 = arith.maxsi %arg3, %arg3 : i32
    %19 = arith.maxui %arg3, %arg3 : i32
    %20 = arith.minsi %arg3, %arg3 : i32
    %21 = arith.minui %arg3, %arg3 : i32
    %22 = arith.addf %arg5, %arg5 fastmath<nsz,contract> : vector<4xf32>
    %23 = arith.subf %arg5, %arg5 : vector<4xf32>
    %24 = arith.mulf %arg5, %arg5 : vector<4xf32>
    %25 = arith.divf %arg5, %arg5 fastmath<fast> : vector<4xf32>
    %26 = arith.remf %arg5, %arg5 : vector<4xf32>
    %27 = arith.maximumf %arg5, %arg5 : vector<4xf32>
    %28 = arith.minimumf %arg5, %arg5 : vector<4xf32>
    %29 = arith.maxnumf %arg5, %arg5 : vector<4xf32>
    %30 = arith.minnumf %arg5, %arg5 : vector<4xf32>
    %31 = arith.negf %arg2 : f32
    %32 = arith.extsi %arg3 : i32 to i64
    %33 = arith.extui %arg4 : vector<4xi1> to vector<4xi8>
    %34 = arith.trunci %arg3 overflow<nsw> : i32 to i8
    %35 = arith.extf %arg6 : tensor<8xf32> to tensor<8xf64>
    %36 = arith.truncf %arg2 toward_zero fastmath<nnan> : f32 to bf16
    %37 = arith.sitofp %arg3 : i32 to f16
    %38 = arith.uitofp %arg3 : i32 to f64
    %39 = arith.fptosi %arg2 : f32 to i8
    %40 = arith.fptoui %arg2 : f32 to i64
    %41 = arith.index_cast %arg3 : i32 to index
    %42 = arith.index_castui %arg0 : index to i8
    %43 = arith.bitcast %arg2 : f32 to i32
    %44 = arith.scaling_extf %arg2, %arg2 : f32, f32 to f64
    %45 = arith.scaling_truncf %arg2, %arg2 upward : f32, f32 to f16
    %46 = arith.cmpi ule, %arg0, %arg0 : index
    %47 = arith.cmpf uno, %arg5, %arg5 fastmath<ninf> : vector<4xf32>
    %sum, %overflow = arith.addui_extended %arg3, %arg3 : i32, i1
    %low, %high = arith.mulsi_extended %arg3, %arg3 : i32
    %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : index
    return
  }
}
