// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @pointwise(%arg0: tensor<2x3xi8>, %arg1: tensor<2x3xf32>, %arg2: f32, %arg3: tensor<2x3xi1>) {
    %0 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : tensor<2x3xi8>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %1 = linalg.fill ins(%arg2 : f32) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = linalg.exp ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %3 = linalg.log ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %4 = linalg.abs ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %5 = linalg.ceil ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %6 = linalg.floor ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %7 = linalg.negf ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %8 = linalg.reciprocal ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %9 = linalg.round ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %10 = linalg.sqrt ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %11 = linalg.rsqrt ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %12 = linalg.square ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %13 = linalg.tanh ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %14 = linalg.erf ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %15 = linalg.add ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %16 = linalg.sub ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %17 = linalg.mul ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %18 = linalg.div ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %19 = linalg.div_unsigned ins(%arg0, %arg0 : tensor<2x3xi8>, tensor<2x3xi8>) outs(%arg0 : tensor<2x3xi8>) -> tensor<2x3xi8>
    %20 = linalg.max ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %21 = linalg.min ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %22 = linalg.powf ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %23 = linalg.select ins(%arg3, %arg1, %arg1 : tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
  func.func @products(%arg0: f64, %arg1: i32, %arg2: memref<12x5xf32>, %arg3: memref<13xf32>, %arg4: memref<f32>, %arg5: memref<12x13xf32>, %arg6: memref<12xf32>, %arg7: memref<13x5xf32>, %arg8: memref<5xf32>, %arg9: memref<12x13x2x4xf32>, %arg10: memref<5x13x3x4xf32>, %arg11: memref<12x5x2x3xf32>, %arg12: memref<14x12x13xf32>, %arg13: memref<14x13xf32>, %arg14: memref<14x12xf32>, %arg15: memref<14x13x5xf32>, %arg16: memref<14x5xf32>, %arg17: memref<14x12x5xf32>, %arg18: memref<14x12x13x2x4xf32>, %arg19: memref<14x5x13x3x4xf32>, %arg20: memref<14x12x5x2x3xf32>, %arg21: memref<12x13xi8>, %arg22: memref<13x5xi8>, %arg23: memref<12x5xi32>, %arg24: memref<14x12x13xi8>, %arg25: memref<14x13x5xi8>, %arg26: memref<14x12x5xi32>) {
    linalg.fill_rng_2d ins(%arg0, %arg0, %arg1 : f64, f64, i32) outs(%arg2 : memref<12x5xf32>)
    linalg.dot ins(%arg3, %arg3 : memref<13xf32>, memref<13xf32>) outs(%arg4 : memref<f32>)
    linalg.matvec ins(%arg5, %arg3 : memref<12x13xf32>, memref<13xf32>) outs(%arg6 : memref<12xf32>)
    linalg.vecmat ins(%arg3, %arg7 : memref<13xf32>, memref<13x5xf32>) outs(%arg8 : memref<5xf32>)
    linalg.matmul ins(%arg5, %arg7 : memref<12x13xf32>, memref<13x5xf32>) outs(%arg2 : memref<12x5xf32>)
    linalg.mmt4d ins(%arg9, %arg10 : memref<12x13x2x4xf32>, memref<5x13x3x4xf32>) outs(%arg11 : memref<12x5x2x3xf32>)
    linalg.batch_matvec ins(%arg12, %arg13 : memref<14x12x13xf32>, memref<14x13xf32>) outs(%arg14 : memref<14x12xf32>)
    linalg.batch_vecmat ins(%arg13, %arg15 : memref<14x13xf32>, memref<14x13x5xf32>) outs(%arg16 : memref<14x5xf32>)
    linalg.batch_matmul ins(%arg12, %arg15 : memref<14x12x13xf32>, memref<14x13x5xf32>) outs(%arg17 : memref<14x12x5xf32>)
    linalg.batch_mmt4d ins(%arg18, %arg19 : memref<14x12x13x2x4xf32>, memref<14x5x13x3x4xf32>) outs(%arg20 : memref<14x12x5x2x3xf32>)
    linalg.batch_reduce_matmul ins(%arg12, %arg15 : memref<14x12x13xf32>, memref<14x13x5xf32>) outs(%arg2 : memref<12x5xf32>)
    linalg.quantized_matmul ins(%arg21, %arg22, %arg1, %arg1 : memref<12x13xi8>, memref<13x5xi8>, i32, i32) outs(%arg23 : memref<12x5xi32>)
    linalg.quantized_batch_matmul ins(%arg24, %arg25, %arg1, %arg1 : memref<14x12x13xi8>, memref<14x13x5xi8>, i32, i32) outs(%arg26 : memref<14x12x5xi32>)
    return
  }
  func.func @convolutions(%arg0: memref<7xf32>, %arg1: memref<2xf32>, %arg2: memref<6xf32>, %arg3: memref<9x7xf32>, %arg4: memref<3x2xf32>, %arg5: memref<7x6xf32>, %arg6: memref<11x9x7xf32>, %arg7: memref<4x3x2xf32>, %arg8: memref<8x7x6xf32>, %arg9: memref<5x14x9xf32>, %arg10: memref<2x9x10xf32>, %arg11: memref<5x6x10xf32>, %arg12: memref<5x9x14xf32>, %arg13: memref<10x9x2xf32>, %arg14: memref<5x10x6xf32>, %arg15: memref<5x21x14x9xf32>, %arg16: memref<3x2x9x10xf32>, %arg17: memref<5x7x6x10xf32>, %arg18: memref<10x3x2x9xf32>, %arg19: memref<5x9x21x14xf32>, %arg20: memref<10x9x3x2xf32>, %arg21: memref<5x10x7x6xf32>, %arg22: memref<5x11x9x21x14xf32>, %arg23: memref<10x11x9x3x2xf32>, %arg24: memref<5x11x10x7x6xf32>, %arg25: memref<11x10x9x3x2xf32>, %arg26: memref<5x21x14x11x9xf32>, %arg27: memref<11x10x3x2x9xf32>, %arg28: memref<5x7x6x11x10xf32>, %arg29: memref<5x35x21x14x9xf32>, %arg30: memref<4x3x2x9x10xf32>, %arg31: memref<5x8x7x6x10xf32>, %arg32: memref<5x9x35x21x14xf32>, %arg33: memref<10x9x4x3x2xf32>, %arg34: memref<5x10x8x7x6xf32>, %arg35: memref<5x21x14x9xi8>, %arg36: memref<3x2x9x10xi8>, %arg37: i32, %arg38: memref<5x7x6x10xi32>, %arg39: memref<10x3x2x9xi8>, %arg40: memref<5x9x21x14xi8>, %arg41: memref<10x9x3x2xi8>, %arg42: memref<5x10x7x6xi32>, %arg43: memref<5x11x9x21x14xi8>, %arg44: memref<11x10x9x3x2xi8>, %arg45: memref<5x11x10x7x6xi32>, %arg46: memref<5x21x14x11x9xi8>, %arg47: memref<11x10x3x2x9xi8>, %arg48: memref<5x7x6x11x10xi32>, %arg49: memref<5x35x21x14x9xi8>, %arg50: memref<4x3x2x9x10xi8>, %arg51: memref<5x8x7x6x10xi32>) {
    linalg.conv_1d ins(%arg0, %arg1 : memref<7xf32>, memref<2xf32>) outs(%arg2 : memref<6xf32>)
    linalg.conv_2d ins(%arg3, %arg4 : memref<9x7xf32>, memref<3x2xf32>) outs(%arg5 : memref<7x6xf32>)
    linalg.conv_3d ins(%arg6, %arg7 : memref<11x9x7xf32>, memref<4x3x2xf32>) outs(%arg8 : memref<8x7x6xf32>)
    linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg9, %arg10 : memref<5x14x9xf32>, memref<2x9x10xf32>) outs(%arg11 : memref<5x6x10xf32>)
    linalg.conv_1d_ncw_fcw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg12, %arg13 : memref<5x9x14xf32>, memref<10x9x2xf32>) outs(%arg14 : memref<5x10x6xf32>)
    linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg15, %arg16 : memref<5x21x14x9xf32>, memref<3x2x9x10xf32>) outs(%arg17 : memref<5x7x6x10xf32>)
    linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg15, %arg18 : memref<5x21x14x9xf32>, memref<10x3x2x9xf32>) outs(%arg17 : memref<5x7x6x10xf32>)
    linalg.conv_2d_nchw_fchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg19, %arg20 : memref<5x9x21x14xf32>, memref<10x9x3x2xf32>) outs(%arg21 : memref<5x10x7x6xf32>)
    linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg22, %arg23 : memref<5x11x9x21x14xf32>, memref<10x11x9x3x2xf32>) outs(%arg24 : memref<5x11x10x7x6xf32>)
    linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg22, %arg25 : memref<5x11x9x21x14xf32>, memref<11x10x9x3x2xf32>) outs(%arg24 : memref<5x11x10x7x6xf32>)
    linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg26, %arg27 : memref<5x21x14x11x9xf32>, memref<11x10x3x2x9xf32>) outs(%arg28 : memref<5x7x6x11x10xf32>)
    linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg29, %arg30 : memref<5x35x21x14x9xf32>, memref<4x3x2x9x10xf32>) outs(%arg31 : memref<5x8x7x6x10xf32>)
    linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg32, %arg33 : memref<5x9x35x21x14xf32>, memref<10x9x4x3x2xf32>) outs(%arg34 : memref<5x10x8x7x6xf32>)
    linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg35, %arg36, %arg37, %arg37 : memref<5x21x14x9xi8>, memref<3x2x9x10xi8>, i32, i32) outs(%arg38 : memref<5x7x6x10xi32>)
    linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg35, %arg39, %arg37, %arg37 : memref<5x21x14x9xi8>, memref<10x3x2x9xi8>, i32, i32) outs(%arg38 : memref<5x7x6x10xi32>)
    linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg40, %arg41, %arg37, %arg37 : memref<5x9x21x14xi8>, memref<10x9x3x2xi8>, i32, i32) outs(%arg42 : memref<5x10x7x6xi32>)
    linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg43, %arg44, %arg37, %arg37 : memref<5x11x9x21x14xi8>, memref<11x10x9x3x2xi8>, i32, i32) outs(%arg45 : memref<5x11x10x7x6xi32>)
    linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg46, %arg47, %arg37, %arg37 : memref<5x21x14x11x9xi8>, memref<11x10x3x2x9xi8>, i32, i32) outs(%arg48 : memref<5x7x6x11x10xi32>)
    linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg49, %arg50, %arg37, %arg37 : memref<5x35x21x14x9xi8>, memref<4x3x2x9x10xi8>, i32, i32) outs(%arg51 : memref<5x8x7x6x10xi32>)
    return
  }
  func.func @depthwise_convolutions(%arg0: memref<5x14x9xf32>, %arg1: memref<2x9xf32>, %arg2: memref<5x6x9xf32>, %arg3: memref<5x9x14xf32>, %arg4: memref<9x2xf32>, %arg5: memref<5x9x6xf32>, %arg6: memref<2x9x12xf32>, %arg7: memref<5x6x9x12xf32>, %arg8: memref<5x21x14x9xf32>, %arg9: memref<3x2x9xf32>, %arg10: memref<5x7x6x9xf32>, %arg11: memref<5x9x21x14xf32>, %arg12: memref<9x3x2xf32>, %arg13: memref<5x9x7x6xf32>, %arg14: memref<3x2x9x12xf32>, %arg15: memref<5x7x6x9x12xf32>, %arg16: memref<5x35x21x14x9xf32>, %arg17: memref<4x3x2x9xf32>, %arg18: memref<5x8x7x6x9xf32>, %arg19: memref<5x9x35x21x14xf32>, %arg20: memref<9x4x3x2xf32>, %arg21: memref<5x9x8x7x6xf32>, %arg22: memref<4x3x2x9x12xf32>, %arg23: memref<5x8x7x6x9x12xf32>, %arg24: memref<5x21x14x9xi8>, %arg25: memref<3x2x9xi8>, %arg26: i32, %arg27: memref<5x7x6x9xi32>, %arg28: memref<3x2x9x12xi8>, %arg29: memref<5x7x6x9x12xi32>) {
    linalg.depthwise_conv_1d_nwc_wc {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<5x14x9xf32>, memref<2x9xf32>) outs(%arg2 : memref<5x6x9xf32>)
    linalg.depthwise_conv_1d_ncw_cw {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg3, %arg4 : memref<5x9x14xf32>, memref<9x2xf32>) outs(%arg5 : memref<5x9x6xf32>)
    linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg6 : memref<5x14x9xf32>, memref<2x9x12xf32>) outs(%arg7 : memref<5x6x9x12xf32>)
    linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg8, %arg9 : memref<5x21x14x9xf32>, memref<3x2x9xf32>) outs(%arg10 : memref<5x7x6x9xf32>)
    linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg11, %arg12 : memref<5x9x21x14xf32>, memref<9x3x2xf32>) outs(%arg13 : memref<5x9x7x6xf32>)
    linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg8, %arg14 : memref<5x21x14x9xf32>, memref<3x2x9x12xf32>) outs(%arg15 : memref<5x7x6x9x12xf32>)
    linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg16, %arg17 : memref<5x35x21x14x9xf32>, memref<4x3x2x9xf32>) outs(%arg18 : memref<5x8x7x6x9xf32>)
    linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg19, %arg20 : memref<5x9x35x21x14xf32>, memref<9x4x3x2xf32>) outs(%arg21 : memref<5x9x8x7x6xf32>)
    linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg16, %arg22 : memref<5x35x21x14x9xf32>, memref<4x3x2x9x12xf32>) outs(%arg23 : memref<5x8x7x6x9x12xf32>)
    linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg24, %arg25, %arg26, %arg26 : memref<5x21x14x9xi8>, memref<3x2x9xi8>, i32, i32) outs(%arg27 : memref<5x7x6x9xi32>)
    linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg24, %arg28, %arg26, %arg26 : memref<5x21x14x9xi8>, memref<3x2x9x12xi8>, i32, i32) outs(%arg29 : memref<5x7x6x9x12xi32>)
    return
  }
  func.func @pools(%arg0: memref<5x14x9xf32>, %arg1: memref<2xf32>, %arg2: memref<5x6x9xf32>, %arg3: memref<5x14x9xi8>, %arg4: memref<2xi8>, %arg5: memref<5x6x9xi32>, %arg6: memref<5x9x14xf32>, %arg7: memref<5x9x6xf32>, %arg8: memref<5x21x14x9xf32>, %arg9: memref<3x2xf32>, %arg10: memref<5x7x6x9xf32>, %arg11: memref<5x21x14x9xi8>, %arg12: memref<3x2xi8>, %arg13: memref<5x7x6x9xi32>, %arg14: memref<5x9x21x14xf32>, %arg15: memref<5x9x7x6xf32>, %arg16: memref<5x35x21x14x9xf32>, %arg17: memref<4x3x2xf32>, %arg18: memref<5x8x7x6x9xf32>) {
    linalg.pooling_nwc_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<5x14x9xf32>, memref<2xf32>) outs(%arg2 : memref<5x6x9xf32>)
    linalg.pooling_nwc_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<5x14x9xf32>, memref<2xf32>) outs(%arg2 : memref<5x6x9xf32>)
    linalg.pooling_nwc_min {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : memref<5x14x9xf32>, memref<2xf32>) outs(%arg2 : memref<5x6x9xf32>)
    linalg.pooling_nwc_max_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg3, %arg4 : memref<5x14x9xi8>, memref<2xi8>) outs(%arg5 : memref<5x6x9xi32>)
    linalg.pooling_nwc_min_unsigned {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg3, %arg4 : memref<5x14x9xi8>, memref<2xi8>) outs(%arg5 : memref<5x6x9xi32>)
    linalg.pooling_ncw_sum {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg6, %arg1 : memref<5x9x14xf32>, memref<2xf32>) outs(%arg7 : memref<5x9x6xf32>)
    linalg.pooling_ncw_max {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg6, %arg1 : memref<5x9x14xf32>, memref<2xf32>) outs(%arg7 : memref<5x9x6xf32>)
    linalg.pooling_nhwc_sum {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg8, %arg9 : memref<5x21x14x9xf32>, memref<3x2xf32>) outs(%arg10 : memref<5x7x6x9xf32>)
    linalg.pooling_nhwc_max {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg8, %arg9 : memref<5x21x14x9xf32>, memref<3x2xf32>) outs(%arg10 : memref<5x7x6x9xf32>)
    linalg.pooling_nhwc_min {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg8, %arg9 : memref<5x21x14x9xf32>, memref<3x2xf32>) outs(%arg10 : memref<5x7x6x9xf32>)
    linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg11, %arg12 : memref<5x21x14x9xi8>, memref<3x2xi8>) outs(%arg13 : memref<5x7x6x9xi32>)
    linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg11, %arg12 : memref<5x21x14x9xi8>, memref<3x2xi8>) outs(%arg13 : memref<5x7x6x9xi32>)
    linalg.pooling_nchw_sum {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg14, %arg9 : memref<5x9x21x14xf32>, memref<3x2xf32>) outs(%arg15 : memref<5x9x7x6xf32>)
    linalg.pooling_nchw_max {dilations = dense<[1, 3]> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg14, %arg9 : memref<5x9x21x14xf32>, memref<3x2xf32>) outs(%arg15 : memref<5x9x7x6xf32>)
    linalg.pooling_ndhwc_sum {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg16, %arg17 : memref<5x35x21x14x9xf32>, memref<4x3x2xf32>) outs(%arg18 : memref<5x8x7x6x9xf32>)
    linalg.pooling_ndhwc_max {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg16, %arg17 : memref<5x35x21x14x9xf32>, memref<4x3x2xf32>) outs(%arg18 : memref<5x8x7x6x9xf32>)
    linalg.pooling_ndhwc_min {dilations = dense<[2, 1, 3]> : tensor<3xi64>, strides = dense<[4, 3, 2]> : tensor<3xi64>} ins(%arg16, %arg17 : memref<5x35x21x14x9xf32>, memref<4x3x2xf32>) outs(%arg18 : memref<5x8x7x6x9xf32>)
    return
  }
  func.func @generic(%arg0: tensor<4x?xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xindex>, %arg3: f32, %arg4: memref<4xvector<2xf32>>) {
    %0:2 = linalg.generic {doc = "rows", indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], library_call = "f"} ins(%arg0, %arg3 : tensor<4x?xf32>, f32) outs(%arg1, %arg2 : tensor<4xf32>, tensor<4xindex>) attrs =  {tag} {
    ^bb0(%in: f32, %in_0: f32, %out: f32, %out_1: index):
      %1 = linalg.index 1 : index
      linalg.yield %in, %1 {tag} : f32, index
    } -> (tensor<4xf32>, tensor<4xindex>)
    linalg.generic {indexing_maps = [affine_map<(d0) -> (-d0 + 3)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg4 : memref<4xvector<2xf32>>) outs(%arg4 : memref<4xvector<2xf32>>) {
    ^bb0(%in: vector<2xf32>, %out: vector<2xf32>):
      linalg.yield %in : vector<2xf32>
    }
    return
  }
  func.func @short_forms(%arg0: tensor<4x8xf32>, %arg1: tensor<8x4xf32>, %arg2: tensor<4xf32>, %arg3: memref<4xi32>) {
    %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg0 : tensor<4x8xf32>, tensor<4x8xf32>) outs(%arg0 : tensor<4x8xf32>) {tag}
    linalg.map { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg3, %arg3 : memref<4xi32>, memref<4xi32>) outs(%arg3 : memref<4xi32>)
    %mapped_0 = linalg.map ins(%arg0 : tensor<4x8xf32>) outs(%arg0 : tensor<4x8xf32>)
      (%in: f32, %init: f32) {
        %0 = arith.addf %in, %init : f32
        linalg.yield %0 : f32
      }
    %reduced = linalg.reduce { arith.addf } ins(%arg0 : tensor<4x8xf32>) outs(%arg2 : tensor<4xf32>) dimensions = [1]  {tag}
    %reduced_1:2 = linalg.reduce ins(%arg1, %arg1 : tensor<8x4xf32>, tensor<8x4xf32>) outs(%arg2, %arg2 : tensor<4xf32>, tensor<4xf32>) dimensions = [0] 
      (%in: f32, %in_2: f32, %init: f32, %init_3: f32) {
        %0 = arith.addf %in, %init : f32
        linalg.yield %0, %in_2 : f32, f32
      }
    %transposed = linalg.transpose ins(%arg0 : tensor<4x8xf32>) outs(%arg1 : tensor<8x4xf32>) permutation = [1, 0] 
    %broadcasted = linalg.broadcast ins(%arg2 : tensor<4xf32>) outs(%arg1 : tensor<8x4xf32>) dimensions = [0] 
    return
  }
  func.func @rotation(%arg0: memref<2x3x4xi8>, %arg1: memref<3x4x2xi8>) {
    linalg.transpose ins(%arg0 : memref<2x3x4xi8>) outs(%arg1 : memref<3x4x2xi8>) permutation = [1, 2, 0] 
    return
  }
  func.func @maps(%arg0: tensor<8x4xi8>, %arg1: tensor<8xi8>, %arg2: tensor<4x4xi32>, %arg3: tensor<2x8x4xi8>, %arg4: tensor<2x4x4xi32>, %arg5: tensor<4xi32>) {
    %0 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : tensor<8x4xi8>, tensor<8xi8>) outs(%arg2 : tensor<4x4xi32>) -> tensor<4x4xi32>
    %1 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d3, d1)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg3, %arg0 : tensor<2x8x4xi8>, tensor<8x4xi8>) outs(%arg4 : tensor<2x4x4xi32>) -> tensor<2x4x4xi32>
    %2 = linalg.batch_reduce_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d1, d2)>] ins(%arg1, %arg3 : tensor<8xi8>, tensor<2x8x4xi8>) outs(%arg2 : tensor<4x4xi32>) -> tensor<4x4xi32>
    %3 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d1)>] ins(%arg0, %arg1 : tensor<8x4xi8>, tensor<8xi8>) outs(%arg5 : tensor<4xi32>) -> tensor<4xi32>
    %4 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%arg2, %arg2 : tensor<4x4xi32>, tensor<4x4xi32>) outs(%arg2 : tensor<4x4xi32>) -> tensor<4x4xi32>
    %5 = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>] ins(%arg5, %arg2 : tensor<4xi32>, tensor<4x4xi32>) outs(%arg2 : tensor<4x4xi32>) -> tensor<4x4xi32>
    return
  }
  func.func @relayout(%arg0: tensor<13x16xf32>, %arg1: tensor<2x?x?x8xf32>, %arg2: tensor<13x4x4xf32>, %arg3: f32, %arg4: index) {
    %pack = linalg.pack %arg0 padding_value(%arg3 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%arg4, 8] into %arg1 : tensor<13x16xf32> -> tensor<2x?x?x8xf32>
    %pack_0 = linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [4] into %arg2 : tensor<13x16xf32> -> tensor<13x4x4xf32>
    %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%arg4, 8] into %arg0 : tensor<2x?x?x8xf32> -> tensor<13x16xf32>
    return
  }
  func.func @aggregates(%arg0: tensor<2x?xf32>, %arg1: memref<8xf32>, %arg2: tensor<2x3x3x5xf32>, %arg3: tensor<6x6x5x2xf32>, %arg4: tensor<2x10x6x5xf32>, %arg5: tensor<6x6x2x1x2x5xf32>, %arg6: tensor<2x8x4x5xf32>) attributes {functions = [#linalg.unary_fn<exp>, #linalg.binary_fn<add>, #linalg.ternary_fn<select>]} {
    %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<2x?xf32>) outs(%arg0 : tensor<2x?xf32>) -> tensor<2x?xf32>
    linalg.softmax dimension(0) ins(%arg1 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    %1 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg2 : tensor<2x3x3x5xf32>) outs(%arg3 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    %2 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg4 : tensor<2x10x6x5xf32>) outs(%arg5 : tensor<6x6x2x1x2x5xf32>) -> tensor<6x6x2x1x2x5xf32>
    %3 = linalg.winograd_output_transform fmr(F_4_3) ins(%2 : tensor<6x6x2x1x2x5xf32>) outs(%arg6 : tensor<2x8x4x5xf32>) -> tensor<2x8x4x5xf32>
    return
  }
}
