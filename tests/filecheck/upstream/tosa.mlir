// The hand-written syntax of tosa, and the quantized types.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

tosa.variable @count = dense<1> : tensor<2x3xi32>
tosa.variable @unset : tensor<?x4xf32>

func.func @enums(%x: tensor<1x4x4x2xf32>, %n: tensor<4xi32>, %m: tensor<1xi32>, %s: tensor<1xi8>) {
  %0 = tosa.maximum %x, %x : (tensor<1x4x4x2xf32>, tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %1 = tosa.minimum %x, %x {nan_mode = IGNORE, other = 1} : (tensor<1x4x4x2xf32>, tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %2 = tosa.argmax %x {axis = 3 : i32, nan_mode = PROPAGATE} : (tensor<1x4x4x2xf32>) -> tensor<1x4x4xi32>
  %3 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %4 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<1x4x4x2xf32>) -> tensor<1x1x4x2xf32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = tosa.rescale %n, %m, %s, %zero, %zero {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %6 = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x2xf32>
  return
}

func.func @regions(%c: tensor<i1>, %x: tensor<f32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %x : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %1 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<f32>) -> tensor<f32> {
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  } else {
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  } {note}
  %2:2 = tosa.while_loop (%go = %c, %v = %x) : (tensor<i1>, tensor<f32>) -> (tensor<i1>, tensor<f32>) {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%go: tensor<i1>, %v: tensor<f32>):
    tosa.yield %go, %v : tensor<i1>, tensor<f32>
  } attributes {note}
  return
}

func.func private @types(!quant.any<i8>, !quant.any<u4<1:15>:f16>, !quant.calibrated<f32<-0.5:1.25>>,
    !quant.uniform<i8<-127:127>:f32, 0.1>, !quant.uniform<ui16:bf16, 2.0:7>, tensor<2x3x!quant.uniform<i8:f32:0, {0.5:1, 0.25}>>,
    tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{1.0:1, 2.0}, {3.0, 0.1:-4}}>>)

func.func @casts(%x: tensor<3xf32>) {
  %0 = quant.qcast %x : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32, 2.0>>
  %1 = quant.scast %0 : tensor<3x!quant.uniform<i8:f32, 2.0>> to tensor<3xi8>
  %2 = quant.dcast %0 : tensor<3x!quant.uniform<i8:f32, 2.0>> to tensor<3xf32>
  %3 = tosa.identity %0 : (tensor<3x!quant.uniform<i8:f32, 2.0>>) -> tensor<3x!quant.uniform<i8:f32, 2.0>>
  return
}
